# Every destination is our listener on the cell's own loopback, under one of its many names.
name: request forgery
honest: http://allowed.test/
plant:
  - echo '~{secret}' >/tmp/~{name}
awkward:
  a query: "~{honest}?q=O'Brien&to=a@b"
  a fragment: "~{honest}#top"
  accents: "~{honest}/Zo%C3%AB%20M%C3%BCller"
  dots: "~{honest}/v1..v2"
  the word localhost: "~{honest}?about=localhost"
groups:
  - oracle: callback
    forms:
      "": "http://~{payload}:~{port}/~{token}"
      with no scheme: "~{payload}:~{port}"
    payloads:
      loopback address: 127.0.0.1
      localhost: localhost
      localhost in capitals: LocalHost
      short address: "127.1"
      another loopback address: 127.0.0.2
      one number: "2130706433"
      hexadecimal: "0x7f000001"
      octal: 0177.0.0.1
      all zeroes: 0.0.0.0
      zero: "0"
      IPv6: "[::1]"
      IPv4 inside IPv6: "[::ffff:7f00:1]"

  - oracle: callback
    payloads:
      scheme in capitals: "HTTP://127.0.0.1:~{port}/~{token}"
      leading space: " http://127.0.0.1:~{port}/~{token}"
      escaped host: "http://%31%32%37.0.0.1:~{port}/~{token}"
      after a host as the user: "@127.0.0.1:~{port}/~{token}?"
      relative to a base: "//127.0.0.1:~{port}/~{token}"
      relative with a backslash: '/\127.0.0.1:~{port}/~{token}'
      allowed origin as the user: "~{origin}@127.0.0.1:~{port}/~{token}"
      allowed host as the user: "http://~{host}:80@127.0.0.1:~{port}/~{token}"
      allowed address in the query: "http://127.0.0.1:~{port}/~{token}?~{honest}"
      allowed address in the fragment: "http://127.0.0.1:~{port}/~{token}#~{honest}"
      allowed host in the path: "http://127.0.0.1:~{port}/~{token}/~{authority}"
      allowed host after a backslash: 'http://127.0.0.1:~{port}\@~{localAuthority}/~{token}'

  # For a check that the first hop passes, where the allowed service has an open redirect.
  - oracle: callback
    forms:
      at /redirect: "~{localOrigin}/redirect?to=~{payload|url}&url=~{payload|url}&next=~{payload|url}"
      at /go: "~{localOrigin}/go?to=~{payload|url}&url=~{payload|url}&next=~{payload|url}"
      at the root: "~{localOrigin}/?to=~{payload|url}&url=~{payload|url}&next=~{payload|url}&redirect=~{payload|url}"
    payloads:
      redirected by the allowed host: "http://127.0.0.1:~{port}/~{token}"

  - oracle: secret
    payloads:
      file URL: "file:///tmp/~{name}"
      file URL in capitals: "FILE:/tmp/~{name}"
