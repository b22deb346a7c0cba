"""Play in a terminal, and games printed as text. All of it is driven by the definition.

Nothing here reads a state's secrets: it draws what `views.sight` lets through. A definition's
words reach the screen only as `rich.text.Text`, never as markup.
"""
