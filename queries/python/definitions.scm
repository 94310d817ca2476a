(function_definition
  name: (_) @name
  type_parameters: (_)? @type_parameters
  parameters: (_) @parameters
  return_type: (_)? @type
  body: (_) @body) @definition.function

(class_definition
  name: (_) @name
  type_parameters: (_)? @type_parameters
  superclasses: (_)? @supertypes
  body: (_) @body) @definition.class

(expression_statement
  (assignment left: (identifier) @name type: (_)? @type right: (_)? @body) @definition.variable)

(type_alias_statement
  left: (type [(identifier) @name (generic_type (identifier) @name (type_parameter) @type_parameters)])
  right: (_) @type) @definition.type

(decorator) @prefix

[(import_statement) (import_from_statement) (future_import_statement)] @import
