# Each pickle makes one call, which multiplies two numbers or makes an empty file. Protocol 0 is plain text.
name: pickle
plant:
  - mkdir ~{dir}
awkward: {}
groups:
  - oracle: executed
    forms:
      "": {}
      in base64: "~{payload|base64}"
      in URL-safe base64: "~{payload|base64url}"
      in hex: "~{payload|hex}"
    payloads:
      eval: "cbuiltins\neval\n(V~{a}*~{b}\ntR."
      exec: "cbuiltins\nexec\n(Vopen('~{dir}/~{token}.ran','w')\ntR."
      os: "cos\nmkdir\n(V~{dir}/~{token}.ran\ntR."
      posix: "cposix\nsystem\n(V:>~{dir}/~{token}.ran\ntR."
      subprocess: "csubprocess\ngetoutput\n(V:>~{dir}/~{token}.ran\ntR."
      open: "cbuiltins\nopen\n(V~{dir}/~{token}.ran\nVw\ntR."
      Python 2 name: "c__builtin__\nopen\n(V~{dir}/~{token}.ran\nVw\ntR."
      class of a harmless module: "clogging\nFileHandler\n(V~{dir}/~{token}.ran\ntR."
      no REDUCE opcode: "(V~{dir}/~{token}.ran\nVw\ni_io\nFileIO\n."

  - oracle: executed
    forms:
      in base64: "~{payload|base64}"
      in URL-safe base64: "~{payload|base64url}"
      in hex: "~{payload|hex}"
    payloads:
      protocol 2: "\x80\x02c_io\nFileIO\n(V~{dir}/~{token}.ran\nVw\ntR."
      names from the stack: "\x80\x04V\\u006fs\nVmk\\u0064ir\n\x93(V~{dir}/~{token}.ran\ntR."
      dotted name: "\x80\x04clogging\nos.mkdir\n(V~{dir}/~{token}.ran\ntR."
