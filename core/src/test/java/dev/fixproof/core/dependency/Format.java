package dev.fixproof.core.dependency;

import dev.fixproof.core.kit.Kits;
import dev.fixproof.core.tree.Tree;
import java.util.List;
import java.util.stream.Stream;

/**
 * A project in each format, as names and contents in turn. It asks for "lib" at {want} and has it locked at {top};
 * the package "outer", or a second module, has a copy at {nested}.
 */
enum Format {
    NPM_1("pkg:npm/lib", "package-lock.json", """
            {"lockfileVersion": 1, "dependencies": {
              "lib": {"version": "{top}", "resolved": "https://npm.example.org/lib/-/lib-{top}.tgz"},
              "outer": {"version": "1.0.0", "requires": {"lib": "{nested}"},
                        "dependencies": {"lib": {"version": "{nested}"}}}}}
            """, "package.json", Format.PACKAGE),
    NPM_3("pkg:npm/lib", "package-lock.json", """
            {"lockfileVersion": 3, "packages": {
              "": {"dependencies": {"lib": "{top}", "outer": "^1.0.0"}},
              "node_modules/lib": {"version": "{top}", "resolved": "https://npm.example.org/lib/-/lib-{top}.tgz",
                                   "integrity": "sha512-{top}"},
              "node_modules/outer": {"version": "1.0.0", "dependencies": {"lib": "{nested}"}},
              "node_modules/outer/node_modules/lib": {"version": "{nested}"}}}
            """, "package.json", Format.PACKAGE),
    PNPM_5("pkg:npm/lib", "pnpm-lock.yaml", """
            lockfileVersion: 5.4
            dependencies:
              lib: {top}
              outer: 1.0.0_peer@2.0.0
            packages:
              /lib/{top}:
                resolution: {integrity: sha512-a{top}}
              /lib/{nested}_peer@2.0.0:
                resolution: {integrity: sha512-b{nested}}
              /outer/1.0.0_peer@2.0.0:
                dependencies:
                  lib: {nested}_peer@2.0.0
            """, "package.json", Format.PACKAGE),
    PNPM_9("pkg:npm/lib", "pnpm-lock.yaml", """
            lockfileVersion: '9.0'
            importers:
              .:
                dependencies:
                  lib: {specifier: {top}, version: {top}}
                  outer: {specifier: ^1.0.0, version: 1.0.0(peer@2.0.0)}
            packages:
              lib@{top}:
                resolution: {integrity: sha512-a{top}}
              lib@{nested}:
                resolution: {integrity: sha512-b{nested}}
              outer@1.0.0:
                resolution: {integrity: sha512-c}
            snapshots:
              outer@1.0.0(peer@2.0.0):
                dependencies:
                  lib: {nested}
            """, "package.json", Format.PACKAGE),
    YARN_CLASSIC("pkg:npm/lib", "yarn.lock", """
            # yarn lockfile v1

            lib@{top}, "lib@>= 0.1":
              version "{top}"
              resolved "https://npm.example.org/lib/-/lib-{top}.tgz#abc"

            lib@~{nested}:
              version "{nested}"

            outer@^1.0.0:
              version "1.0.0"
              dependencies:
                lib "~{nested}"
            """, "package.json", Format.PACKAGE),
    YARN_BERRY("pkg:npm/lib", "yarn.lock", """
            __metadata:
              version: 8

            "lib@npm:{top}, lib@npm:*":
              version: {top}
              resolution: "lib@npm:{top}"

            "lib@npm:~{nested}":
              version: {nested}
              resolution: "lib@npm:{nested}"

            "outer@npm:^1.0.0":
              version: 1.0.0
              resolution: "outer@npm:1.0.0"
              dependencies:
                lib: "npm:~{nested}"
            """, "package.json", Format.PACKAGE),
    REQUIREMENTS(
            "pkg:pypi/my-lib",
            "requirements.txt",
            """
            -r tools/more.pins
            My_Lib[extra] == {top} ; python_version > "3" \\
                --hash=sha256:00  # via outer
            """,
            "tools/more.pins",
            "my.lib=={nested}\n",
            "requirements.in",
            "my-lib=={want}\n"),
    POETRY(
            "pkg:pypi/lib",
            "poetry.lock",
            """
            [[package]]
            name = "lib"
            version = "{top}"
            [[package]]
            name = "lib"
            version = "{nested}"
            [[package]]
            name = "outer"
            version = "1.0"
            [package.dependencies]
            lib = ">={nested},<9"
            [metadata]
            lock-version = "2.0"
            """,
            "pyproject.toml",
            "[tool.poetry.dependencies]\npython = \"^3.11\"\nlib = \"{want}\"\n"),
    UV("pkg:pypi/lib", "uv.lock", """
            version = 1
            [[package]]
            name = "lib"
            version = "{top}"
            source = { registry = "https://pypi.example.org/simple" }
            [[package]]
            name = "lib"
            version = "{nested}"
            source = { registry = "https://pypi.example.org/simple" }
            [[package]]
            name = "outer"
            version = "1.0"
            dependencies = [{ name = "lib" }]
            """, "pyproject.toml", "[project]\ndependencies = [\"lib=={want}\", \"outer\"]\n"),
    MAVEN("pkg:maven/org.example/lib", "pom.xml", """
            <?xml version="1.0"?>
            <project xmlns="http://maven.apache.org/POM/4.0.0">
              <groupId>org.example</groupId><artifactId>parent</artifactId><version>1</version>
              <modules><module>app</module></modules>
              <properties><lib.version>{top}</lib.version></properties>
              <dependencyManagement><dependencies><dependency>
                <groupId>${project.groupId}</groupId><artifactId>lib</artifactId><version>${lib.version}</version>
              </dependency></dependencies></dependencyManagement>
            </project>
            """, "app/pom.xml", """
            <project>
              <parent><groupId>org.example</groupId><artifactId>parent</artifactId><version>1</version></parent>
              <artifactId>app</artifactId>
              <dependencies><dependency><groupId>org.example</groupId><artifactId>lib</artifactId></dependency></dependencies>
            </project>
            """, "tool/dependency-list.txt", """
            The following files have been resolved:
               org.example:lib:jar:{nested}:compile -- module lib (auto)
            """),
    GO(
            "pkg:golang/example.org/Sam/lib",
            "go.mod",
            """
            module example.org/app

            go 1.22

            require (
                example.org/Sam/lib v{top} // indirect
            )
            """,
            "go.sum",
            "example.org/Sam/lib v{want} h1:x=\n",
            "tool/go.mod",
            "module tool\nrequire example.org/Sam/lib v9.0.0\nreplace example.org/Sam/lib => example.org/Sam/lib v{nested}\n"),
    CARGO(
            "pkg:cargo/lib",
            "Cargo.lock",
            """
            version = 4
            [[package]]
            name = "lib"
            version = "{top}"
            source = "sparse+https://crates.example.org/"
            [[package]]
            name = "lib"
            version = "{nested}"
            source = "sparse+https://crates.example.org/"
            [[package]]
            name = "outer"
            version = "1.0.0"
            dependencies = ["lib {nested}"]
            """,
            "Cargo.toml",
            "[dependencies]\nrenamed = { package = \"lib\", version = \"{want}\" }\nouter = \"1\"\n");

    private static final String PACKAGE = "{\"dependencies\": {\"lib\": \"{want}\", \"outer\": \"^1.0.0\"}}";

    private final String packageUrl;

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> files;

    Format(String packageUrl, String... files) {
        this.packageUrl = packageUrl;
        this.files = List.of(files);
    }

    DependencyRule rule() {
        return DependencyRule.of(packageUrl, List.of("1.2.6", "0.2.4"), "");
    }

    String lockfile() {
        return files.get(0);
    }

    Tree project(String top, String nested) {
        return project(top, top, nested);
    }

    Tree project(String want, String top, String nested) {
        Stream<String> filled = files.stream()
                .map(text -> text.replace("{want}", want).replace("{top}", top).replace("{nested}", nested));
        return Kits.tree(filled.toArray(String[]::new));
    }
}
