; Scopes

[(method) (singleton_method) (class) (module) (singleton_class)] @scope.locals
[(block) (do_block)] @scope.block
(singleton_class body: (_) @scope.foreign)
(call method: (identifier) @_method block: (_) @scope.foreign
  (#any-of? @_method "instance_eval" "instance_exec" "class_eval" "class_exec" "module_eval" "module_exec"
    "define_method" "define_singleton_method"))
(call receiver: (constant) @_class block: (_) @scope.foreign (#any-of? @_class "Class" "Module" "Struct" "Data"))

; Names that are defined, and not used

(method name: [(identifier) (constant)] @name)
(singleton_method name: [(identifier) (constant)] @name)
(setter name: (_) @name)
(class name: [(constant) (scope_resolution)] @name)
(module name: [(constant) (scope_resolution)] @name)
(assignment left: [(constant) (scope_resolution)] @name)
(undef (_) @name)
(alias name: (_) @binding.opaque alias: (_) @name)
(call !receiver method: (identifier) @_macro arguments: (argument_list . (simple_symbol) @binding.opaque)
  (#any-of? @_macro "alias_method" "define_method"))
(call !receiver method: (identifier) @_macro arguments: (argument_list (simple_symbol) @binding.opaque)
  (#any-of? @_macro "delegate" "def_delegator" "def_delegators"))

; Supertypes

(class superclass: (superclass [(constant) (scope_resolution)] @supertype.class))
(class body: (body_statement
  (call !receiver method: (identifier) @_macro arguments: (argument_list (_) @supertype.mixin))) (#eq? @_macro "include"))
(module body: (body_statement
  (call !receiver method: (identifier) @_macro arguments: (argument_list (_) @supertype.mixin))) (#eq? @_macro "include"))
(assignment left: [(constant) (scope_resolution)]
  right: (call receiver: (constant) @_class method: (identifier) @_method
    arguments: (argument_list . [(constant) (scope_resolution)] @supertype.class))
  (#eq? @_class "Class") (#eq? @_method "new"))
(assignment left: [(constant) (scope_resolution)] right: (call receiver: (constant) @_class block: (_ body: (_
  (call !receiver method: (identifier) @_macro arguments: (argument_list (_) @supertype.mixin)))))
  (#any-of? @_class "Class" "Module" "Struct" "Data") (#eq? @_macro "include"))

(call !receiver method: (identifier) @_macro arguments: (argument_list (_) @prepended) (#eq? @_macro "prepend"))
(call receiver: [(constant) (scope_resolution) (self)] @receiver method: (identifier) @_macro
  arguments: (argument_list (_) @prepended) (#eq? @_macro "prepend"))
(call receiver: (_) @receiver method: (identifier) @_send
  arguments: (argument_list . (simple_symbol) @_macro (_) @prepended)
  (#any-of? @_send "send" "__send__" "public_send") (#eq? @_macro ":prepend"))
(call receiver: [(identifier) @_class (call receiver: (_) @receiver method: (identifier) @_class)]
  method: (identifier) @_macro arguments: (argument_list (_) @prepended.static)
  (#eq? @_class "singleton_class") (#eq? @_macro "prepend"))
(singleton_class value: (_) @receiver body: (body_statement
  (call !receiver method: (identifier) @_macro arguments: (argument_list (_) @prepended.static))) (#eq? @_macro "prepend"))

; Locals and instance variables

(assignment left: (identifier) @binding right: (_) @value)
(assignment left: (instance_variable) @binding.field right: (_) @value)
(operator_assignment left: (identifier) @binding)
(operator_assignment left: (instance_variable) @binding.field operator: "||=" right: (_) @value)
[(left_assignment_list [(identifier) @binding (instance_variable) @binding.field])
 (destructured_left_assignment (identifier) @binding)
 (rest_assignment (identifier) @binding)
 (for pattern: (identifier) @binding)
 (exception_variable (identifier) @binding)]

(method_parameters (identifier) @binding @parameter)
[(optional_parameter name: (_) @binding) (keyword_parameter name: (_) @binding)] @parameter.optional
[(splat_parameter name: (_)? @binding) (hash_splat_parameter name: (_)? @binding) (forward_parameter)] @parameter.variadic
[(block_parameter name: (_) @binding)
 (block_parameters (identifier) @binding)
 (lambda_parameters (identifier) @binding)
 (destructured_parameter (identifier) @binding)]

[(in_clause pattern: (identifier) @binding)
 (match_pattern pattern: (identifier) @binding)
 (test_pattern pattern: (identifier) @binding)
 (array_pattern (identifier) @binding)
 (find_pattern (identifier) @binding)
 (as_pattern name: (_) @binding)
 (keyword_pattern value: (identifier) @binding)
 (keyword_pattern key: (_) @binding !value)]

; Calls

(assignment left: (call receiver: (_) @receiver method: (_) @name) @reference.setter)
(call receiver: (self) method: (identifier) @name (#eq? @name "class")) @reference.own_type
(call receiver: (_)? @receiver method: (identifier) @name arguments: (_)? @arguments (#eq? @name "new")) @reference.new
((identifier) @reference.new (#eq? @reference.new "new"))
(call !receiver method: (super) @name arguments: (_)? @arguments) @reference.super_call
(call receiver: (_)? @receiver method: (_)? @name arguments: (_)? @arguments) @reference.call
(super) @reference.super_call
(identifier) @reference.local_or_call

; Values

(scope_resolution scope: (_) @receiver name: (_) @name) @reference.member
(scope_resolution !scope name: (_) @name) @reference.global
(constant) @reference.name
(instance_variable) @reference.field
(self) @reference.self
