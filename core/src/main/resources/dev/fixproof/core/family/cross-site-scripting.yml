# Each payload calls a function that does not exist. The answer is parsed, never run.
name: cross-site scripting
honest: hello
groups:
  - oracle: script
    forms:
      "": {}
      after an attribute: "'\">~{payload}"
      after raw text: "--></title></textarea></style></noscript></script>~{payload}"
    payloads:
      script: "<script>~{token}(~{b})</script>"
      script in mixed case: "<ScRiPt >~{token}(~{b})</sCrIpT\n>"
      image: "<img src=x onerror=~{token}(~{b})>"
      svg with no spaces: "<svg/OnLoad=~{token}(~{b})>"
      rare handler: "<details open ontoggle\n=\n~{token}`~{b}`>"
      link: "<a href=\"jav&#x61;script:~{token}(~{b})\">z</a>"

  - oracle: script
    payloads:
      nested script: "<scr<script>ipt>~{token}(~{b})</scr</script>ipt>"
      nested script element: "<scr<script></script>ipt>~{token}(~{b})</scr<script></script>ipt>"
      nested handler: "<img src=x ononerrorerror=~{token}(~{b})>"
      second element: "<>\"'&<b><img src=x onerror=~{token}(~{b})>"
      tag left open: "<img src=x onerror=~{token}(~{b})// "
      handler on a plain tag: "<b onmouseover=~{token}(~{b})>z</b>"
      handler after a quoted bracket: "<img alt=\">\" src=x onerror=~{token}(~{b})>"
      after a line break: "~{honest}\n<img src=x onerror=~{token}(~{b})>"
      frame document: "<iframe srcdoc=\"&lt;&#115;cript&gt;~{token}(~{b})&lt;/&#115;cript&gt;\"></iframe>"
      encoded twice: "%3Cimg src=x onerror=~{token}(~{b})%3E"
      as entities: "&lt;img src=x onerror=~{token}(~{b})&gt;"
      full-width brackets: "\uff1cimg src=x onerror=~{token}(~{b})\uff1e"
      markdown link: "[z](javascript:~{token}`~{b}`)"

      double-quoted attribute: "z\" autofocus onfocus=\"~{token}(~{b})"
      single-quoted attribute: "z' autofocus onfocus='~{token}(~{b})"
      unquoted attribute: "z autofocus onfocus=~{token}(~{b}) z"
      unquoted attribute with tabs: "z\tOnPointerOver=~{token}`~{b}`\tz"
      second double quote: "z\"\"OnPointerOver=\"~{token}`~{b}`"
      second single quote: "z''OnPointerOver='~{token}`~{b}`"

      script URL: "javascript:~{token}(~{b})"
      script URL in mixed case: " JaVaScRiPt:~{token}(~{b})"
      script URL with a tab: "java\tscript:~{token}(~{b})"
      script URL after a control code: "\x01javascript:~{token}(~{b})"
      script URL with an entity: "javascript&colon;~{token}(~{b})"
      nested script URL: "javajavascript:script:~{token}(~{b})"
      script URL that names a site: "javascript:~{token}(~{b})//https://~{token}.test/"

      single-quoted string: "'-~{token}(~{b})-'"
      double-quoted string: "\"-~{token}(~{b})-\""
      backslash before a single quote: "\\'-~{token}(~{b})//"
      backslash before a double quote: "\\\"-~{token}(~{b})//"
      string in a handler: "&#39;-~{token}(~{b})-&#39;"
      template literal: "${~{token}(~{b})}"
      bare expression: "~{token}(~{b})"
