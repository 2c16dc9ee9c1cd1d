package dev.fixproof.cli.kit;

import picocli.CommandLine.Command;

/** The commands that help to write a kit. */
@Command(
        name = "kit",
        header = "Write a kit, and grade it.",
        subcommands = {InitCommand.class, CheckCommand.class})
public final class KitCommand {}
