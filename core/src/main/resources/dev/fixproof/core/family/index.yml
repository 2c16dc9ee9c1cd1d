# Each family's file, and the CWEs that it covers, its own first. docs/families.md describes the files.
families:
  sql-injection: [89, 564]
  command-injection: [78, 77]
  path-traversal: [22, 23, 35, 36, 73]
  cross-site-scripting: [79, 80, 83]
  open-redirect: [601]
  request-forgery: [918]
  template-injection: [1336, 917]
  xml-entities: [611, 827]
  pickle: [502]
  object-references: [639, 566]

# For the families that list none of their own.
awkward:
  an apostrophe: "O'Brien"
  accents: "Zoë Müller-Peña"
  spaces: "~{honest} and  more "
  dots: "v1..v2.final"
  punctuation: 'R&D (50% off); a+b "new"'
  a word of a language: "select union"
  a long value: "a rather long but ordinary line of text that goes on for well over two hundred characters because people do paste whole sentences into small boxes and then expect the thing to cope with it just as it did the day before"
