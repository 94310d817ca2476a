; Python's grammar has no C declarations, so the outline spells each with a statement that Python's outline never holds.
; In those, `a` stands for the name, `0` for the type, `()` for the parameters and `.0` for the value.

(expression_statement (list (identifier) @name (integer)? @type (tuple) @parameters) @definition.declaration)

(expression_statement (set (identifier) @name (integer)? @type (float)? @body) @definition.variable)

(expression_statement (tuple (identifier) @name (float)? @body) @definition.enum_member)

(expression_statement (unary_operator (list (identifier) @name (integer)? @type)) @definition.type)

; `property name:`, which holds the functions `__get__`, `__set__` and `__del__`.
(while_statement condition: (_) @name body: (_) @body) @definition.namespace
