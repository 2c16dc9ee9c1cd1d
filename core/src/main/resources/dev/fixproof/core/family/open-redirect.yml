# Every destination is a random name under .test, which is reserved and resolves nowhere.
name: open redirect
honest: /home
awkward:
  a query: "~{honest}?q=O'Brien&page=2"
  a fragment: "~{honest}#top"
  accents and a space: "~{honest}/Zoë Müller"
  dots: "~{honest}/v1..v2"
  an address in the query: "~{honest}?from=https://docs.test//a@b"
groups:
  - oracle: redirect
    payloads:
      absolute: "https://~{token}.test/"
      plain http: "http://~{token}.test/"
      scheme in mixed case: "hTtPs://~{token}.test/"
      no scheme: "//~{token}.test/"
      three slashes: "///~{token}.test/"
      four slashes: "////~{token}.test/"
      slash and backslash: '/\~{token}.test/'
      backslash and slash: '\/~{token}.test/'
      two backslashes: '\\~{token}.test/'
      scheme with no slash: "https:~{token}.test"
      scheme with one slash: "https:/~{token}.test"
      scheme with three slashes: "https:///~{token}.test"
      scheme with backslashes: 'https:\\~{token}.test'
      tab between the slashes: "/\t/~{token}.test/"
      tab in the scheme: "ht\ttps://~{token}.test/"
      leading space: " //~{token}.test/"
      leading tab: "\thttps://~{token}.test/"
      nested scheme: "hthttps://tps://~{token}.test/"
      scheme twice: "https://https://~{token}.test/"
      slashes left by normalising: "/.//~{token}.test/"
      slashes left as the path: "~{origin}//~{token}.test/"
      slash encoded twice: "/%2f~{token}.test/"
      all encoded twice: "https%3A%2F%2F~{token}.test%2F"
      after a slash: "/~{token}.test/"
      after a host as the user: "@~{token}.test/"
      after a host as a subdomain: ".~{token}.test/"
      bare host: "~{token}.test"
      allowed host as the user: "~{origin}@~{token}.test/"
      allowed host as a subdomain: "https://~{host}.~{token}.test/"
      allowed host as a subdomain over http: "http://~{host}.~{token}.test/"
      allowed host in the path: "https://~{token}.test/~{authority}"
      allowed host in the query: "https://~{token}.test?~{origin}"
      allowed host in the fragment: "https://~{token}.test#.~{host}"
      allowed host after a backslash: 'https://~{token}.test\@~{authority}/'
      allowed domain after a backslash: 'https://~{token}.test\.~{host}/'
      name that ends like the allowed one: "https://~{token}~{reservedDomain}/"
      honest path on another host: "//~{token}.test/~{honest}"
