"""The report's part of the machine program. `runtime.subset` compiles these modules."""
