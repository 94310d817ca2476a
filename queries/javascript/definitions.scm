(field_definition property: (_) @name value: (_)? @body) @definition.variable
