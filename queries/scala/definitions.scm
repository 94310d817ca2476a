[
  (function_definition
    name: (_) @name
    (type_parameters)? @type_parameters
    (parameters)? @parameters
    return_type: (_)? @type
    body: (_) @body)
  (function_declaration
    name: (_) @name (type_parameters)? @type_parameters (parameters)? @parameters return_type: (_)? @type)
] @definition.function

[
  (class_definition
    name: (_) @name
    (type_parameters)? @type_parameters
    (class_parameters)? @parameters
    (extends_clause)? @supertypes
    body: (_)? @body)
  (enum_definition
    name: (_) @name
    (type_parameters)? @type_parameters
    (class_parameters)? @parameters
    (extends_clause)? @supertypes
    body: (_) @body)
] @definition.class

(trait_definition
  name: (_) @name
  (type_parameters)? @type_parameters
  (class_parameters)? @parameters
  (extends_clause)? @supertypes
  body: (_)? @body) @definition.interface

[
  (object_definition name: (_) @name (extends_clause)? @supertypes body: (_)? @body)
  (package_object name: (_) @name body: (_)? @body)
] @definition.singleton

[
  (val_definition pattern: (identifier) @name type: (_)? @type value: (_) @body)
  (var_definition pattern: (identifier) @name type: (_)? @type value: (_) @body)
  (val_declaration name: (_) @name type: (_) @type)
  (var_declaration name: (_) @name type: (_) @type)
  (given_definition name: (_) @name return_type: (_)? @type body: (_)? @body)
] @definition.variable

[(simple_enum_case name: (_) @name) (full_enum_case name: (_) @name)] @definition.enum_member

(type_definition name: (_) @name (type_parameters)? @type_parameters type: (_)? @type) @definition.type

(instance_expression (template_body) @anonymous)

[(block) (indented_block) (case_block) (arguments)] @enclosure

(package_clause name: (_) @package)
(import_declaration) @import
