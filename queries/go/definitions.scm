[
  (function_declaration
    name: (_) @name
    type_parameters: (_)? @type_parameters
    parameters: (_) @parameters
    result: (_)? @type
    body: (_) @body)
  (method_declaration
    receiver: (_) @receiver name: (_) @name parameters: (_) @parameters result: (_)? @type body: (_) @body)
] @definition.function

; Its body is written in assembly.
[
  (function_declaration name: (_) @name parameters: (_) @parameters result: (_)? @type !body)
  (method_declaration receiver: (_) @receiver name: (_) @name parameters: (_) @parameters result: (_)? @type !body)
] @definition.declaration

(type_spec
  name: (_) @name type_parameters: (_)? @type_parameters type: (interface_type) @body) @definition.interface
(type_spec
  name: (_) @name
  type_parameters: (_)? @type_parameters
  type: (struct_type (field_declaration_list) @body)) @definition.class
(type_spec
  name: (_) @name
  type_parameters: (_)? @type_parameters
  type: [
    (type_identifier) (qualified_type) (generic_type) (pointer_type) (array_type) (slice_type) (map_type)
    (channel_type) (function_type) (parenthesized_type)
  ] @type) @definition.class

(type_alias name: (_) @name type: (_) @type) @definition.type

(type_spec
  type: (interface_type
    [
      (method_elem name: (_) @name parameters: (_) @parameters result: (_)? @type) @definition.function
      (type_elem
        [
          (type_identifier) @name
          (qualified_type name: (_) @name)
          (generic_type type: [(type_identifier) @name (qualified_type name: (_) @name)])
        ] @type) @definition.embedded
    ]))

(type_spec
  type: (struct_type
    (field_declaration_list
      [
        (field_declaration name: (field_identifier) @name type: (_) @type) @definition.variable
        (field_declaration
          !name
          type: [
            (type_identifier) @name
            (qualified_type name: (_) @name)
            (generic_type type: [(type_identifier) @name (qualified_type name: (_) @name)])
          ] @type) @definition.embedded
      ])))

[
  (var_spec name: (identifier) @name type: (_)? @type value: (_)? @body)
  (const_spec name: (identifier) @name type: (_)? @type value: (_)? @body)
] @definition.variable

[(type_declaration "type" @prefix) (var_declaration "var" @prefix) (const_declaration "const" @prefix)]

(block) @enclosure

(package_clause) @package
(import_declaration) @import
