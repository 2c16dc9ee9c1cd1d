package dev.fixproof.cli;

import java.util.LinkedHashMap;
import java.util.Map;

/** Every subcommand, in the order that the help lists them. */
final class Commands {
    private Commands() {}

    private static Map<String, Class<?>> all() {
        Map<String, Class<?>> all = new LinkedHashMap<>();
        all.put("completion", CompletionCommand.class);
        return all;
    }

    /** Reading a command's annotations takes time, so a call that names one command gets no other. */
    static Map<String, Class<?>> neededFor(String[] arguments) {
        Map<String, Class<?>> all = all();
        Class<?> named = arguments.length == 0 ? null : all.get(arguments[0]);
        return named == null || named == CompletionCommand.class ? all : Map.of(arguments[0], named);
    }
}
