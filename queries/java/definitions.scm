(method_declaration
  type_parameters: (_)? @type_parameters
  type: (_) @type
  name: (_) @name
  parameters: (_) @parameters
  body: (_)? @body) @definition.function

[
  (constructor_declaration
    type_parameters: (_)? @type_parameters name: (_) @name parameters: (_) @parameters body: (_) @body)
  (compact_constructor_declaration name: (_) @name body: (_) @body)
  (annotation_type_element_declaration type: (_) @type name: (_) @name)
] @definition.function

[
  (class_declaration
    name: (_) @name
    type_parameters: (_)? @type_parameters
    superclass: (_)? @supertypes
    interfaces: (_)? @supertypes
    body: (_) @body)
  (enum_declaration name: (_) @name interfaces: (_)? @supertypes body: (_) @body)
  (record_declaration
    name: (_) @name
    type_parameters: (_)? @type_parameters
    parameters: (_) @parameters
    interfaces: (_)? @supertypes
    body: (_) @body)
] @definition.class

[
  (interface_declaration
    name: (_) @name type_parameters: (_)? @type_parameters (extends_interfaces)? @supertypes body: (_) @body)
  (annotation_type_declaration name: (_) @name body: (_) @body)
] @definition.interface

[
  (field_declaration type: (_) @type declarator: (variable_declarator name: (_) @name value: (_)? @body))
  (constant_declaration type: (_) @type declarator: (variable_declarator name: (_) @name value: (_)? @body))
] @definition.variable

(enum_constant name: (_) @name arguments: (_)? @body body: (_)? @body @anonymous) @definition.enum_member

(object_creation_expression (class_body) @anonymous)

(block) @enclosure

(package_declaration) @package
(import_declaration) @import
