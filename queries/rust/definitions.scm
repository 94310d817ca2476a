(foreign_mod_item
  body: (declaration_list
    (function_signature_item name: (_) @name parameters: (_) @parameters) @definition.declaration))

[
  (function_item
    name: (_) @name
    type_parameters: (_)? @type_parameters
    parameters: (_) @parameters
    return_type: (_)? @type
    body: (_) @body)
  (function_signature_item
    name: (_) @name type_parameters: (_)? @type_parameters parameters: (_) @parameters return_type: (_)? @type)
] @definition.function

[
  (struct_item
    name: (_) @name
    type_parameters: (_)? @type_parameters
    body: [(field_declaration_list) @body (ordered_field_declaration_list) @parameters]?)
  (enum_item name: (_) @name type_parameters: (_)? @type_parameters body: (_) @body)
  (union_item name: (_) @name type_parameters: (_)? @type_parameters body: (_) @body)
] @definition.class

(trait_item
  name: (_) @name
  type_parameters: (_)? @type_parameters
  bounds: (_)? @supertypes
  body: (_) @body) @definition.interface

(impl_item
  type_parameters: (_)? @type_parameters
  trait: (_)? @supertypes
  type: (_) @name @type
  body: (_) @body) @definition.extension

(mod_item name: (_) @name body: (_) @body) @definition.namespace

[
  (const_item name: (_) @name type: (_) @type value: (_)? @body)
  (static_item name: (_) @name type: (_) @type value: (_)? @body)
  (field_declaration name: (_) @name type: (_) @type)
] @definition.variable

(enum_variant name: (_) @name body: (_)? @parameters @anonymous value: (_)? @body) @definition.enum_member

[
  (type_item name: (_) @name type_parameters: (_)? @type_parameters type: (_) @type)
  (associated_type name: (_) @name bounds: (_)? @supertypes)
] @definition.type

(macro_definition name: (_) @name ["{" "}" "(" ")" "[" "]"] @body) @definition.macro

(attribute_item) @prefix

(block) @enclosure

[(use_declaration) (extern_crate_declaration) (mod_item !body)] @import
