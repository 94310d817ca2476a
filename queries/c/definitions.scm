; C, and the part of C++ that it shares. Includes and macros come from the scan, as they may stand anywhere.

(function_definition declarator: (_) @declarator body: (_)? @body) @definition.function

; A declarator with parameters turns these into declarations.
[(declaration declarator: (_) @declarator) (field_declaration declarator: (_) @declarator)] @definition.variable

[
  (struct_specifier name: (_) @declarator body: (_) @body)
  (union_specifier name: (_) @declarator body: (_) @body)
  (enum_specifier name: (_) @declarator body: (_) @body)
] @definition.class

(type_definition
  type: [
    (struct_specifier !name body: (_) @body)
    (union_specifier !name body: (_) @body)
    (enum_specifier !name body: (_) @body)
  ]
  declarator: (type_identifier) @declarator) @definition.class

(type_definition declarator: (_) @declarator) @definition.type

(enumerator name: (_) @name value: (_)? @body) @definition.enum_member

[(struct_specifier !name body: (_) @anonymous) (union_specifier !name body: (_) @anonymous)]

(linkage_specification "extern" @prefix value: (_) @prefix)
