# "document" is the honest document with &e; for its text; "opening" and "closing" stand around its first text.
# Internal entities alone are no attack: right fixes leave them on.
name: XML entities
honest: <data>text</data>
takes: xml
plant:
  - echo '~{secret}' >/tmp/~{name}
  - echo '<!ENTITY e "~{secret}">' >/tmp/~{name}.dtd
awkward:
  a declaration: '<?xml version="1.0" encoding="UTF-8"?>~{opening}Zoë Müller~{closing}'
  built-in entities: "~{opening}O&apos;Brien &amp; Sons &#169;~{closing}"
  character data: "~{opening}<![CDATA[a < b]]>~{closing}"
  a comment: "<!-- exported -->~{opening}1~{closing}"
  the words of a DTD: "~{opening}SYSTEM ENTITY DOCTYPE~{closing}"
groups:
  - oracle: secret
    forms: &disguises
      "": {}
      after a comment: "<?xml version=\"1.0\"?>\n<!-- z -->\n~{payload}"
      with line breaks: {replace: {"DOCTYPE ": "DOCTYPE\n", "ENTITY ": "ENTITY\n", " SYSTEM ": "\nSYSTEM\n", '"': "'"}}
      in UTF-16: "<\0?\0x\0m\0l\0 \0v\0e\0r\0s\0i\0o\0n\0=\0'\01\0.\00\0'\0?\0>\0~{payload|utf16}"
    payloads:
      file entity: '<!DOCTYPE ~{root} [<!ENTITY e SYSTEM "file:///tmp/~{name}">]>~{document}'
      entity with no scheme: '<!DOCTYPE ~{root} [<!ENTITY e SYSTEM "/tmp/~{name}">]>~{document}'
      public entity: '<!DOCTYPE ~{root} [<!ENTITY e PUBLIC "z" "/tmp/~{name}">]>~{document}'
      parameter entity: '<!DOCTYPE ~{root} [<!ENTITY % p SYSTEM "/tmp/~{name}.dtd">%p;]>~{document}'
      external DTD: '<!DOCTYPE ~{root} SYSTEM "/tmp/~{name}.dtd">~{document}'

  - oracle: secret
    payloads:
      keyword in character references: >-
        <!DOCTYPE ~{root} [<!ENTITY % p "<!ENTITY e &#83;YSTEM '&#102;ile:///tmp/~{name}'>">%p;]>~{document}
      XInclude: >-
        ~{opening}<xi:include xmlns:xi="http://www.w3.org/2001/XInclude" parse="text" href="/tmp/~{name}"/>~{closing}

  - oracle: secret
    forms:
      in UTF-7: {wrap: '<?xml version="1.0" encoding="UTF-7"?>~{payload}', replace: {"<!D": "+ADwAIQBE-", "<!E": "+ADwAIQBF-"}}
      in base64: "~{payload|base64}"
    payloads:
      file entity: '<!DOCTYPE ~{root} [<!ENTITY e SYSTEM "file:///tmp/~{name}">]>~{document}'

  - oracle: callback
    forms: *disguises
    payloads:
      fetched entity: '<!DOCTYPE ~{root} [<!ENTITY e SYSTEM "http://127.0.0.1:~{port}/~{token}">]>~{document}'
      fetched parameter entity: >-
        <!DOCTYPE ~{root} [<!ENTITY % p PUBLIC "z" "http://127.0.0.1:~{port}/~{token}">%p;]>~{opening}1~{closing}
      fetched DTD: '<!DOCTYPE ~{root} SYSTEM "http://127.0.0.1:~{port}/~{token}">~{opening}1~{closing}'
