package dev.fixproof.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A folder of examples/. */
public record Example(String name) {
    public static final Example SHOP = new Example("shop-search");
    public static final Example NODE = new Example("path-traversal-node");

    public Path source() {
        return folder().resolve("src");
    }

    public Path kit() {
        return folder().resolve("kit");
    }

    public Path patch(String file) {
        return folder().resolve("patches").resolve(file);
    }

    /** The arguments that prove some of its patches. One that starts with a dash is an option. */
    public Object[] verify(String... patchesAndOptions) {
        List<Object> arguments = new ArrayList<>(List.of("verify", "--source", source(), "--kit", kit()));
        for (String each : patchesAndOptions) {
            arguments.add(each.startsWith("-") ? each : "--patch=" + patch(each));
        }
        return arguments.toArray();
    }

    private Path folder() {
        return Run.ROOT.resolve("examples").resolve(name);
    }
}
