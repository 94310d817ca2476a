; Scopes. A closure shares the locals around it, so a name that it binds in another way is unknown in both.

[(function_definition) (method_declaration) (property_hook)] @scope.locals
(anonymous_class body: (_) @scope.foreign)

; Supertypes

(class_declaration (base_clause (_) @supertype.class))
(interface_declaration (base_clause (_) @supertype.interface))
[(class_declaration (class_interface_clause (_) @supertype.interface))
 (enum_declaration (class_interface_clause (_) @supertype.interface))]
[(class_declaration body: (_ (use_declaration [(name) (qualified_name) (relative_name)] @supertype.mixin)))
 (trait_declaration body: (_ (use_declaration [(name) (qualified_name) (relative_name)] @supertype.mixin)))
 (enum_declaration body: (_ (use_declaration [(name) (qualified_name) (relative_name)] @supertype.mixin)))]
(use_instead_of_clause (class_constant_access_expression (_) . (name) @binding.opaque))
(use_as_clause (_) . (name) @binding.opaque)

; Locals and properties

(simple_parameter type: (_)? @type name: (_) @binding !default_value) @parameter
(simple_parameter type: (_)? @type name: (_) @binding default_value: (_)) @parameter.optional
(variadic_parameter name: (_) @binding) @parameter.variadic
(property_promotion_parameter type: (_)? @type name: (_) @binding @binding.field !default_value) @parameter
(property_promotion_parameter type: (_)? @type name: (_) @binding @binding.field default_value: (_)) @parameter.optional

(assignment_expression left: (variable_name) @binding right: (_) @value)
(assignment_expression
  left: (member_access_expression object: (variable_name) @_object name: (name) @binding.field) right: (_) @value
  (#eq? @_object "$this"))
(catch_clause type: (_) @type name: (_) @binding)
[(augmented_assignment_expression left: (variable_name) @binding)
 (reference_assignment_expression left: (variable_name) @binding)
 (foreach_statement (_) . (variable_name) @binding)
 (pair (variable_name) @binding)
 (list_literal (variable_name) @binding)
 (by_ref (variable_name) @binding)
 (global_declaration (variable_name) @binding)
 (static_variable_declaration name: (_) @binding)]

; Classes. These words stand where a class's name does, and come first so that they are not taken for one.

((relative_scope) @reference.superclass (#eq? @reference.superclass "parent"))
(relative_scope) @reference.own_type
([(named_type (name) @reference.own_type) (object_creation_expression (name) @reference.own_type)]
  (#any-of? @reference.own_type "self" "static"))

[(named_type (_) @value) (optional_type (_) @value)] @reference.same
[(named_type [(name) (qualified_name) (relative_name)] @reference.path)
 (base_clause [(name) (qualified_name) (relative_name)] @reference.path)
 (class_interface_clause [(name) (qualified_name) (relative_name)] @reference.path)
 (use_declaration [(name) (qualified_name) (relative_name)] @reference.path)
 (attribute [(name) (qualified_name) (relative_name)] @reference.path)
 (object_creation_expression [(name) (qualified_name) (relative_name)] @reference.path)
 (scoped_call_expression scope: [(name) (qualified_name) (relative_name)] @reference.path)
 (scoped_property_access_expression scope: [(name) (qualified_name) (relative_name)] @reference.path)
 (class_constant_access_expression . [(name) (qualified_name) (relative_name)] @reference.path)
 (binary_expression operator: "instanceof" right: [(name) (qualified_name) (relative_name)] @reference.path)]

; Calls. `f(...)` makes a closure, and calls nothing, unless a value is piped into it.

(binary_expression left: (_) @argument operator: "|>"
  right: (function_call_expression function: [(name) (qualified_name) (relative_name)] @name
    arguments: (arguments (variadic_placeholder)))) @reference.function_call
(binary_expression left: (_) @argument operator: "|>"
  right: [(member_call_expression object: (_) @receiver name: (name) @name arguments: (arguments (variadic_placeholder)))
          (scoped_call_expression scope: (_) @receiver name: (name) @name arguments: (arguments (variadic_placeholder)))])
  @reference.call

[(function_call_expression arguments: (arguments (variadic_placeholder)))
 (member_call_expression arguments: (arguments (variadic_placeholder)))
 (scoped_call_expression arguments: (arguments (variadic_placeholder)))] @reference.unknown

(function_call_expression function: [(name) (qualified_name) (relative_name)] @name arguments: (_) @arguments) @reference.function_call
(function_call_expression arguments: (_) @arguments) @reference.call
[(member_call_expression object: (_) @receiver name: (name)? @name arguments: (_) @arguments)
 (nullsafe_member_call_expression object: (_) @receiver name: (name)? @name arguments: (_) @arguments)
 (scoped_call_expression scope: (_) @receiver name: (name)? @name arguments: (_) @arguments)] @reference.call
(object_creation_expression . (_) @receiver (arguments)? @arguments) @reference.new

; Values

[(member_access_expression object: (_) @receiver name: (name) @name)
 (nullsafe_member_access_expression object: (_) @receiver name: (name) @name)
 (scoped_property_access_expression scope: (_) @receiver name: (variable_name) @name)] @reference.field
(class_constant_access_expression . (_) @receiver . (name) @name) @reference.member
((variable_name) @reference.self (#eq? @reference.self "$this"))
(variable_name) @reference.local
[(parenthesized_expression (_) @value) (clone_expression (_) @value)] @reference.same
