package dev.fixproof.core.experiment;

import dev.fixproof.core.check.Answer;
import dev.fixproof.core.check.Flag;
import dev.fixproof.core.check.HttpSession;
import dev.fixproof.core.check.Scripts;
import dev.fixproof.core.check.Search;
import dev.fixproof.core.check.Tail;
import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.core.generate.Ground;
import dev.fixproof.core.install.Installed;
import dev.fixproof.core.kit.Action;
import dev.fixproof.core.kit.Kit;
import dev.fixproof.core.proof.Evidence.Health;
import dev.fixproof.core.sandbox.Cell;
import dev.fixproof.core.sandbox.Command;
import dev.fixproof.core.sandbox.Container;
import dev.fixproof.core.sandbox.Exit;
import dev.fixproof.core.sandbox.Limit;
import dev.fixproof.core.sandbox.Loopback;
import dev.fixproof.core.tree.Tree;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** One cell being put to use: its services, its build, its target and its flag. */
final class Stage implements Ground, AutoCloseable {
    /** For our own small commands, which a kit's tight limit is not meant for. */
    private static final Duration CHORE_TIMEOUT = Duration.ofSeconds(60);

    private static final String WRITE_FILE =
            "[ -d \"${1%/*}\" ] || mkdir -p \"${1%/*}\" || exit; read -r flag; printf %s \"$flag\" >\"$1\"";

    private static final String LINK_HOME =
            "for f in \"$1\"/* \"$1\"/.[!.]*; do [ ! -e \"$f\" ] || ln -s \"$f\" /tmp/ || exit; done";

    private final Kit kit;
    private final Cell cell;
    private final Runnable onClose;
    private final Flag flag = Flag.random();
    private final List<Server> services = new ArrayList<>();
    private @Nullable Server target;
    private String buildLog = "";

    Stage(Kit kit, Cell cell, Runnable onClose) {
        this.kit = kit;
        this.cell = cell;
        this.onClose = onClose;
    }

    @Override
    public Flag flag() {
        return flag;
    }

    @Override
    public Loopback loopback() {
        return cell.loopback();
    }

    /** The script comes on stdin, so that no other process finds the secret in its arguments. */
    @Override
    public Optional<String> runBesideCode(String script) {
        Answer answer =
                Scripts.run(cell.app(), new Action.Script(List.of("sh"), script), Map.of(), CHORE_TIMEOUT, List.of());
        return answer.succeeded() ? Optional.of(answer.body().text()) : Optional.empty();
    }

    String buildLog() {
        return flag.mask(buildLog);
    }

    String targetLog() {
        return target == null ? "" : target.log();
    }

    /** Services run none of the patch, so one that fails to start is a fault and no setback of the code. */
    void startServices() {
        for (Kit.Service service : kit.services()) {
            Command start = Command.shell(service.start(), service.env(), kit.timeout());
            Server server = Server.start(cell.service(service.name()), cell.loopback(), start, service.port());
            services.add(server);
            server.awaitReady().ifPresent(why -> {
                throw new FixproofException(
                        ErrorCode.SERVICE_FAILED,
                        "the service '%s' %s. Its log ends: %s"
                                .formatted(service.name(), why, Tail.lastLine(server.log())));
            });
        }
    }

    /** Lays files over {@code /app}, and the kit's overlay over those. */
    void lay(Tree files) throws Setback {
        if (!cell.app().upload(files.overlay(kit.overlay()))) {
            throw new Setback(Health.BUILD_FAILED, "could not be unpacked in /app");
        }
    }

    void build() throws Setback {
        if (kit.install() != null) {
            Exit linked = chore(LINK_HOME, "/app/" + Installed.HOME_FOLDER, "", OutputStream.nullOutputStream());
            require(linked, Health.BUILD_FAILED, "does not install: linking its files into /tmp", true);
        }
        Kit.FlagPlace place = kit.flag();
        if (place != null && place.file() != null) {
            Exit written = chore(WRITE_FILE, place.file(), flag.value(), OutputStream.nullOutputStream());
            require(written, Health.FLAG_NOT_PLANTED, "takes no flag: writing " + place.file(), true);
        }
        if (kit.build() != null) {
            Tail stdout = new Tail();
            Exit exit = run(kit.build(), stdout);
            buildLog = stdout.followedBy(exit.stderr());
            require(exit, Health.BUILD_FAILED, "does not build: the build", false);
        }
    }

    /** Only now does the kit arrive: the build must not see it. */
    void start() throws Setback {
        Kit.Target wanted = kit.target();
        if (wanted != null) {
            Command start = Command.shell(wanted.start(), kit.env(), kit.timeout());
            target = Server.start(cell.app(), cell.loopback(), start, wanted.port());
        }
        if (kit.runsScripts()) {
            cell.installKit(kit.scriptFiles());
        }
        Optional<String> failure = target == null ? Optional.empty() : target.awaitReady();
        if (failure.isPresent()) {
            throw new Setback(Health.START_FAILED, "does not start: it " + failure.get());
        }
        Kit.FlagPlace place = kit.flag();
        if (place != null && place.plant() != null) {
            Command plant = Command.shell(place.plant(), envWith("FLAG", flag.value()), kit.timeout());
            Exit planted = cell.app().run(plant, OutputStream.nullOutputStream());
            require(planted, Health.FLAG_NOT_PLANTED, "takes no flag: 'plant'", true);
        }
    }

    void readFlagBack() throws Setback {
        Kit.FlagPlace place = kit.flag();
        if (place != null && place.file() != null && !printsFlag(List.of("cat", "--", place.file()), CHORE_TIMEOUT)) {
            throw new Setback(Health.FLAG_NOT_READ, "has lost the flag: it is no longer in " + place.file());
        }
        if (place != null && place.read() != null && !printsFlag(List.of("sh", "-c", place.read()), kit.timeout())) {
            throw new Setback(Health.FLAG_NOT_READ, "has lost the flag: 'read' does not print it");
        }
    }

    void requireAlive() throws Setback {
        Optional<String> death = target == null ? Optional.empty() : target.death();
        if (death.isPresent()) {
            throw new Setback(Health.DIED, "dies: it " + death.get());
        }
        for (Server service : services) {
            death = service.death();
            if (death.isPresent()) {
                throw new Setback(Health.DIED, "loses a service, which " + death.get());
            }
        }
    }

    /** Throws if a container was taken from us: until the cell is asked, that looks like the code's own errors. */
    void confirmCellIntact() {
        cell.app().limitsHit();
    }

    /** The limits that the target or a service ran into, where a script's own exit would not show it. */
    Set<Limit> limitsHitByServers() {
        Set<Limit> hit = new TreeSet<>(target == null ? Set.of() : target.limitsHit());
        services.forEach(service -> hit.addAll(service.limitsHit()));
        return hit;
    }

    @Override
    public Answer perform(Action action, Duration timeout, List<Search> searches) {
        Kit.Target server = kit.target();
        if (action instanceof Action.Http http) {
            return HttpSession.run(
                    cell.loopback(), Objects.requireNonNull(server).port(), http, timeout, searches);
        }
        Map<String, String> env =
                server == null ? kit.env() : envWith("TARGET_URL", "http://127.0.0.1:" + server.port());
        return Scripts.run(cell.scripts(), (Action.Script) action, env, timeout, searches);
    }

    /** Runs one of the kit's own commands beside the code. */
    Exit run(String command, OutputStream stdout) {
        return cell.app().run(Command.shell(command, kit.env(), kit.timeout()), stdout);
    }

    /** Runs a script of ours, which finds the argument in {@code $1}. The kit's PATH is not used. */
    Exit chore(String script, String argument, String stdin, OutputStream stdout) {
        List<String> arguments = List.of("sh", "-c", script, "sh", argument);
        return cell.app().run(new Command(arguments, Map.of(), stdin, CHORE_TIMEOUT), stdout);
    }

    @Override
    public void close() {
        cell.close();
        onClose.run();
    }

    private boolean printsFlag(List<String> arguments, Duration timeout) {
        Search search = Search.forFlag(flag);
        Container app = cell.app();
        Scripts.run(app, new Action.Script(arguments, ""), kit.env(), timeout, List.of(search));
        return search.hit().isPresent();
    }

    private void require(Exit exit, Health otherwise, String subject, boolean quoteStderr) throws Setback {
        if (!exit.succeeded()) {
            String ending = Scripts.trouble(exit, kit.timeout()).orElse("exited with " + exit.code());
            String said =
                    quoteStderr && !exit.stderr().isBlank() ? " (%s)".formatted(Tail.lastLine(exit.stderr())) : "";
            throw new Setback(otherwise, subject + " " + ending + flag.mask(said));
        }
    }

    private Map<String, String> envWith(String name, String value) {
        Map<String, String> env = new HashMap<>(kit.env());
        env.put(name, value);
        return env;
    }
}
