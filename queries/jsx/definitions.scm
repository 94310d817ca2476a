; Where JSX has text, which the scan would take for code.

[(jsx_text) (html_character_reference)] @text
(jsx_attribute (string) @literal)
