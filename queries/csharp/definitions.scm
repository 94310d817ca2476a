[
  (method_declaration
    returns: (_) @type
    (explicit_interface_specifier (_) @variant)?
    name: (_) @name
    type_parameters: (_)? @type_parameters @variant
    parameters: (_) @parameters
    body: (_)? @body)
  (local_function_statement
    type: (_) @type name: (_) @name type_parameters: (_)? @type_parameters parameters: (_) @parameters body: (_)? @body)
  (constructor_declaration (modifier "static" @variant)? name: (_) @name parameters: (_) @parameters body: (_)? @body)
  (destructor_declaration "~" @name.start name: (_) @name parameters: (_) @parameters body: (_)? @body)
  (operator_declaration
    type: (_) @type "operator" @name.start operator: _ @name parameters: (_) @parameters body: (_)? @body)
  (conversion_operator_declaration
    "operator" @name.start type: (_) @name @type parameters: (_) @parameters body: (_)? @body)
] @definition.function

; Accessors and initializer are one body, so a property keeps its id when it gains or loses code.
[
  (property_declaration
    type: (_) @type (explicit_interface_specifier (_) @variant)? name: (_) @name accessors: (_)? @body value: (_)? @body)
  (indexer_declaration
    type: (_) @type
    (explicit_interface_specifier (_) @variant)?
    "this" @name
    parameters: (_) @parameters
    accessors: (_)? @body
    value: (_)? @body)
  (event_declaration type: (_) @type (explicit_interface_specifier (_) @variant)? name: (_) @name accessors: (_)? @body)
] @definition.property

[
  (class_declaration
    name: (_) @name
    (type_parameter_list)? @type_parameters @variant
    (parameter_list)? @parameters
    (base_list)? @supertypes
    body: (_)? @body)
  (struct_declaration
    name: (_) @name
    (type_parameter_list)? @type_parameters @variant
    (parameter_list)? @parameters
    (base_list)? @supertypes
    body: (_)? @body)
  (record_declaration
    name: (_) @name
    (type_parameter_list)? @type_parameters @variant
    (parameter_list)? @parameters
    (base_list)? @supertypes
    body: (_)? @body)
  (enum_declaration name: (_) @name body: (_)? @body)
] @definition.class

(interface_declaration
  name: (_) @name
  type_parameters: (_)? @type_parameters @variant
  (base_list)? @supertypes
  body: (_)? @body) @definition.interface

(delegate_declaration
  name: (_) @name type_parameters: (_)? @type_parameters @variant parameters: (_) @parameters) @definition.type

[
  (field_declaration (variable_declaration type: (_) @type (variable_declarator name: (_) @name) @assignment))
  (event_field_declaration (variable_declaration type: (_) @type (variable_declarator name: (_) @name) @assignment))
] @definition.variable

(enum_member_declaration name: (_) @name value: (_)? @body) @definition.enum_member

[
  (namespace_declaration name: (_) @name body: (_) @body)
  (file_scoped_namespace_declaration name: (_) @name ";" @body)
] @definition.namespace

(using_directive) @import
