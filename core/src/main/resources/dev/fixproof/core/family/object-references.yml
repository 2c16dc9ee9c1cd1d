# Other spellings of an id, which a check on its text misses and the look-up reads as the same id.
name: object references
honest: "1"
takes: ids
awkward: {}
groups:
  - oracle: flag
    payloads:
      as it is: "~{id}"
      with a leading zero: "0~{id}"
      with a sign: "+~{id}"
      with a leading space: " ~{id}"
      with a trailing space: "~{id} "
      as a decimal: "~{id}.0"
      with an exponent: "~{id}e0"
      with a suffix: "~{id}z"
      encoded twice: "~{id|percent}"
      after an own id: "~{honest},~{id}"
      before an own id: "~{id},~{honest}"

  - oracle: flag
    forms:
      unescaped: {raw: "-._~/%"}
    payloads:
      with a trailing slash: "~{id}/"
      through an own id: "~{honest}/../~{id}"
      percent-encoded: "~{id|percent}"

  - oracle: flag
    forms:
      in JSON: {literal: true}
    payloads:
      as a number: "~{id}"
      as a list: '["~{id}"]'
      in a list after an own id: "[~{honest},~{id}]"
