; The closing `end` is part of a body, so that an empty body has a place too.

(method name: (_) @name parameters: (_)? @parameters body: (_)? @body "end"? @body) @definition.function
(singleton_method
  name: (_) @name parameters: (_)? @parameters body: (_)? @body "end"? @body) @definition.function @static
(singleton_method object: (constant) @owner name: (_) @name) @definition.function
; `def logger.write` belongs to that one object.
(singleton_method
  object: [(identifier) (instance_variable) (class_variable) (global_variable) (parenthesized_statements)]
  name: (_) @name) @definition.function @enclosed

; Any file may reopen a class or a module.
(class
  name: [(constant) @name (scope_resolution scope: (_)? @owner name: (constant) @name)]
  superclass: (_)? @supertypes body: (_)? @body "end" @body) @definition.class @partial
(module
  name: [(constant) @name (scope_resolution scope: (_)? @owner name: (constant) @name)]
  body: (_)? @body "end" @body) @definition.class @partial

(assignment left: (constant) @name right: (_) @body) @definition.constant
(assignment left: [(constant) @name (scope_resolution scope: (_)? @owner name: (constant) @name)]
  right: (call receiver: [(constant) @_class (scope_resolution !scope name: (_) @_class)] method: (identifier) @_method
    block: (_)? @region.members) @body
  (#any-of? @_class "Class" "Module" "Struct") (#eq? @_method "new")) @definition.constant @makes_class
(assignment left: [(constant) @name (scope_resolution scope: (_)? @owner name: (constant) @name)]
  right: (call receiver: [(constant) @_class (scope_resolution !scope name: (_) @_class)] method: (identifier) @_method
    block: (_)? @region.members) @body
  (#eq? @_class "Data") (#eq? @_method "define")) @definition.constant @makes_class
(call !receiver method: (identifier) @_macro arguments: (argument_list [(simple_symbol) (string)] @name)
  (#any-of? @_macro "attr_reader" "attr_writer" "attr_accessor")) @definition.variable

(singleton_class value: (self)) @region.static
(singleton_class value: [(constant) (scope_resolution)] @owner) @region.static
(singleton_class value: [(identifier) (instance_variable) (call)]) @region.block
[(block) (do_block)] @region.block

; Visibility

(body_statement (identifier) @section (#any-of? @section "public" "protected" "private" "module_function"))

; `private def size`, and other macros that take a definition, as in `memoize def size`.
(call !receiver method: (identifier) @visibility @prefix
  arguments: (argument_list . [(method name: (_) @name) (singleton_method name: (_) @name)] @definition.function))
(call !receiver method: (identifier) @visibility @prefix
  arguments: (argument_list
    . (call !receiver method: (identifier) @_macro arguments: (argument_list (simple_symbol) @name)) @definition.variable)
  (#any-of? @_macro "attr_reader" "attr_writer" "attr_accessor"))

(call !receiver method: (identifier) @visibility arguments: (argument_list [(simple_symbol) (string)] @target)
  (#any-of? @visibility "public" "protected" "private"))
(call !receiver method: (identifier) @visibility @static arguments: (argument_list [(simple_symbol) (string)] @target)
  (#any-of? @visibility "public_class_method" "private_class_method" "private_constant"))

; These let a module's methods be called on the module itself.
(body_statement (identifier) @class.singleton (#eq? @class.singleton "module_function"))
(call !receiver method: (identifier) @class.singleton (#eq? @class.singleton "module_function"))
(call !receiver method: (identifier) @class.singleton arguments: (argument_list (self)) (#eq? @class.singleton "extend"))

; Imports

(call !receiver method: (identifier) @_load arguments: (argument_list . (string) @import.file)
  (#eq? @_load "require_relative")) @import
(call !receiver method: (identifier) @_load arguments: (argument_list (string) @import.library)
  (#any-of? @_load "require" "autoload")) @import
