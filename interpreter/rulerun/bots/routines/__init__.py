"""The bots' part of the machine program. `runtime.subset` compiles these modules."""
