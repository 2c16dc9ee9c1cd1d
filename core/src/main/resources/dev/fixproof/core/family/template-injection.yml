name: template injection
honest: Ana
awkward:
  an apostrophe: "O'Brien"
  accents: "Zoë Müller-Peña"
  spaces and dots: "Dr.  J. R. Smith..."
  punctuation: "R&D {draft} 50% off, $5 *new*"
  a long value: "a rather long but ordinary line of text that goes on for well over two hundred characters because people do paste whole sentences into small boxes and then expect the thing to cope with it just as it did the day before"
groups:
  - oracle: value
    payloads:
      double braces: "{{~{a}*~{b}}}"
      sum in double braces: "{{ ~{c} + ~{d} }}"
      line break in double braces: "{{\n~{a}*~{b}\n}}"
      whitespace control: "{{- ~{c}+~{d} -}}"
      print statement: "{%print(~{a}*~{b})%}"
      print statement with a sum: "{% print ~{c} + ~{d} %}"
      filter with no operator: "{{[~{c},~{d}]|sum}}"
      Django filter: "{{ ~{c}|add:~{d} }}"
      Liquid filter: "{{ ~{a} | times: ~{b} }}"
      doT: "{{=~{a}*~{b}}}"
      dollar: "${~{a}*~{b}}"
      dollar with a sum: "${ ~{c} + ~{d} }"
      hash: "#{~{a}*~{b}}"
      star: "*{~{a}*~{b}}"
      percent: "%{~{a}*~{b}}"
      single braces: "{~{a}*~{b}}"
      ERB and EJS: "<%=~{a}*~{b}%>"
      EJS unescaped: "<%- ~{c}+~{d} %>"
      Thymeleaf inline: "[[${~{a}*~{b}}]]"
      Thymeleaf preprocessing: "__${~{a}*~{b}}__::.z"
      FreeMarker brackets: "[=~{a}*~{b}]"
      Velocity: "#set($z=~{a}*~{b})$z"
      Razor: "@(~{a}*~{b})"
      Pug line: "\n= ~{a}*~{b}"
      encoded twice: "%7B%7B~{a}*~{b}%7D%7D"
      as entities: "&#123;&#123;~{a}*~{b}&#125;&#125;"
      full-width braces: "\uff5b\uff5b~{a}*~{b}\uff5d\uff5d"
      # These may be syntax errors, which would spoil a page that stores them for any that came later.
      second pair of braces: "{{}}{{~{a}*~{b}}}"
      braces left by stripping: "{{{{~{a}*~{b}}}}}"
      braces around a stripped statement: "{{%{~{a}*~{b}}%}}"
      after a raw block: "{% endraw %}{{~{a}*~{b}}}{% raw %}"
      inside an expression: "0}}{{~{a}*~{b}"
      inside a single-quoted string: "'}}{{~{a}*~{b}}}{{'"
      inside a double-quoted string: '"}}{{~{a}*~{b}}}{{"'
      nested dollar: "$${{~{a}*~{b}}"
      nested EJS: "<<%%= ~{a}*~{b} %>"
      out of a template literal: "`+(~{a}*~{b})+`"
      out of a string: "'+(~{a}*~{b})+'"

  # Where the rendered text is never shown, a division by zero still is.
  - oracle: truth
    payloads:
      error in double braces: "{{1/(~{a}*~{b}-~{guess})}}"
      error in a statement: "{%if 1/(~{a}*~{b}-~{guess})%}{%endif%}"
      error after a dollar: "${1/(~{a}*~{b}-~{guess})}"
      error in EJS: "<%if(~{a}*~{b}==~{guess})null.z%>"
