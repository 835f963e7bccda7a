"""The names by which a function's IR asks for what only code generation can define.

IR is the same for generic and specialized code, because it reaches its world only through these functions.
"""

ACCESSOR = "slot_table:"  # Then a slot and a word, or a slot and the name of one of its column's constant fields
ALL_RULES = "all_rules:"  # Then a slot and a result. Calls the hook's rules.
ONE_RULE = "one_rule:"  # Then a slot and a result. Calls the rule whose index follows the world.
ANY_TASK = "any_task:"  # Calls the hook whose slot follows the world.

# How a hook's rules answer: with nothing, with the first flag or number that is not zero, or with the sum.
NO_RESULT, FIRST_FLAG, FIRST_NUMBER, SUM = "none", "flag", "number", "sum"

# Any name, a function's too, may follow a scope. Without one it is about the world that its caller was given.
INNER_SCOPE = "inner:"  # It is about the inner world of that one.
GENERIC_SCOPE = "generic:"  # It takes worlds of more than one shape.
