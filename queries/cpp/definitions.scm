; What C++ adds to C.

[
  (class_specifier name: (_) @declarator (base_class_clause)? @supertypes body: (_) @body)
  (struct_specifier name: (_) @declarator (base_class_clause) @supertypes body: (_) @body)
] @definition.class

(class_specifier !name body: (_) @anonymous)

(namespace_definition name: (_) @declarator body: (_) @body) @definition.namespace
(namespace_definition !name body: (_) @hidden)

(alias_declaration name: (_) @name type: (_) @type) @definition.type

(template_declaration "template" @prefix parameters: (_) @prefix (requires_clause)? @prefix)
(friend_declaration "friend" @prefix)

(field_declaration_list (access_specifier) @section)

[(using_declaration) (namespace_alias_definition)] @import
