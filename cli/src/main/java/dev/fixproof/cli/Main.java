package dev.fixproof.cli;

import dev.fixproof.cli.proof.ProofOutput;
import dev.fixproof.cli.shell.Background;
import dev.fixproof.cli.shell.ExitCode;
import dev.fixproof.cli.shell.Shell;
import dev.fixproof.cli.terminal.Terminal;
import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.core.json.Json;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.lang.reflect.Constructor;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code fixproof} command: finds the subcommand, runs it, and turns a fault into a message and an exit code. */
@Command(
        name = "fixproof",
        description = "Proves or refutes security patches, by replaying attacks and feature checks before and after.",
        synopsisSubcommandLabel = "COMMAND",
        footer = {"", "Run 'fixproof COMMAND --help' for a command's options."})
public final class Main {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(names = "--version", versionHelp = true, description = "Show the version.")
    boolean version;

    private Main() {}

    public static void main(String[] arguments) {
        // On the core that would idle while picocli reads the arguments.
        Background.thread(List.of(arguments).contains("--json") ? ProofOutput::warmUp : Json::mapper)
                .start();
        System.exit(run(new Shell(Terminal.system(), System.getenv()), arguments));
    }

    /** Runs one command line, and returns its exit code. */
    public static int run(Shell shell, String... arguments) {
        try {
            return commandLine(shell, arguments).execute(arguments);
        } catch (Error e) {
            // Left alone, the JVM would exit with 1, which says that a patch was refuted.
            return report(shell.terminal(), e);
        }
    }

    private static CommandLine commandLine(Shell shell, String[] arguments) {
        Terminal terminal = shell.terminal();
        CommandLine command = new CommandLine(new Main(), new Factory(shell));
        Commands.neededFor(arguments).forEach(command::addSubcommand);
        command.getCommandSpec()
                .version("fixproof "
                        + Objects.requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "unpackaged"));
        return command.setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setUsageHelpWidth(100)
                .setColorScheme(CommandLine.Help.defaultColorScheme(terminal.hasColour() ? Ansi.ON : Ansi.OFF))
                .setOut(terminal.outWriter())
                .setErr(terminal.errWriter())
                .setParameterExceptionHandler((wrong, given) -> reportWrongCall(terminal, wrong))
                .setExecutionExceptionHandler((fault, failed, parsed) -> report(terminal, fault));
    }

    private static int reportWrongCall(Terminal terminal, ParameterException wrong) {
        CommandLine command = wrong.getCommandLine();
        if (String.valueOf(wrong.getMessage()).startsWith("Missing required subcommand")) {
            command.usage(command.getErr());
            return ExitCode.WRONG_CALL;
        }
        terminal.note("fixproof: " + wrong.getMessage());
        UnmatchedArgumentException.printSuggestions(wrong, command.getErr());
        terminal.note("See '%s --help'.".formatted(command.getCommandSpec().qualifiedName()));
        return ExitCode.WRONG_CALL;
    }

    private static int report(Terminal terminal, Throwable thrown) {
        Throwable fault = thrown instanceof UncheckedIOException wrapped ? wrapped.getCause() : thrown;
        if (fault instanceof FixproofException known) {
            terminal.note("fixproof: " + known.getMessage());
            return ExitCode.of(known);
        }
        if (fault instanceof FileSystemException file) {
            terminal.note("fixproof: " + describe(file));
            return ExitCode.WRONG_CALL;
        }
        if (fault instanceof IOException) {
            // A reader such as head has seen enough, and needs no telling.
            if (!"Broken pipe".equals(fault.getMessage())) {
                terminal.note("fixproof: " + fault.getMessage());
            }
        } else if (fault instanceof OutOfMemoryError) {
            terminal.note("fixproof: out of memory. Give it more, as in FIXPROOF_JAVA_OPTS=-Xmx1g.");
        } else {
            StringWriter trace = new StringWriter();
            thrown.printStackTrace(new PrintWriter(trace));
            terminal.note("fixproof: this is a bug in Fixproof.\n" + trace);
        }
        return ExitCode.INFRASTRUCTURE;
    }

    private static String describe(FileSystemException fault) {
        if (fault instanceof NoSuchFileException) {
            return fault.getFile() + ": no such file or folder.";
        }
        if (fault instanceof AccessDeniedException) {
            return fault.getFile() + ": permission denied.";
        }
        return fault.getFile() + ": " + Objects.requireNonNullElse(fault.getReason(), "something is in its way") + ".";
    }

    /** Hands the shell to each command or mixin whose constructor asks for it. */
    private record Factory(Shell shell) implements CommandLine.IFactory {
        @Override
        public <K> K create(Class<K> type) throws Exception {
            for (Constructor<?> constructor : type.getDeclaredConstructors()) {
                if (constructor.getParameterCount() == 1 && constructor.getParameterTypes()[0] == Shell.class) {
                    constructor.setAccessible(true);
                    return type.cast(constructor.newInstance(shell));
                }
            }
            return CommandLine.defaultFactory().create(type);
        }
    }
}
