package dev.fixproof.sandbox.cell;

import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.core.sandbox.Cell;
import dev.fixproof.core.sandbox.Command;
import dev.fixproof.core.sandbox.Container;
import dev.fixproof.core.sandbox.Daemon;
import dev.fixproof.core.sandbox.Exit;
import dev.fixproof.core.sandbox.Isolation;
import dev.fixproof.core.sandbox.Limit;
import dev.fixproof.core.sandbox.Loopback;
import dev.fixproof.core.tree.Tree;
import dev.fixproof.sandbox.agent.Agent;
import dev.fixproof.sandbox.relay.Relay;
import dev.fixproof.sandbox.relay.RelayLoopback;
import dev.fixproof.sandbox.stream.Background;
import dev.fixproof.sandbox.stream.SizedTar;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * A cell of agents and a relay, whatever engine runs them. Losing one container makes its neighbours fail, so no
 * result leaves the cell until every container has answered after it.
 */
public final class AgentCell implements Cell {
    private final Map<Role, Agent> agents;
    private final Relay relay;
    private final RelayLoopback loopback;
    private final Isolation isolation;
    private final Host host;
    private final AtomicBoolean closed = new AtomicBoolean();

    /** What only the engine can do for a cell. */
    public interface Host {
        /** Runs {@link Agent#kitInstaller} as the owner of {@code /kit}, with the archive as its stdin. */
        void installKit(Role role, List<String> installer, SizedTar kit);

        /** Called once. Has the containers removed, without waiting. */
        void release();
    }

    public AgentCell(Map<Role, Agent> agents, Relay relay, Isolation isolation, Host host) {
        this.agents = agents;
        this.relay = relay;
        this.isolation = isolation;
        this.host = host;
        this.loopback = relay.loopback(this::confirm);
    }

    @Override
    public Isolation isolation() {
        return isolation;
    }

    @Override
    public Container app() {
        return new Member(agent(Role.APP));
    }

    @Override
    public Container service(String name) {
        return new Member(agent(Role.service(name)));
    }

    @Override
    public Container scripts() {
        return new Member(agent(kitHolder()));
    }

    @Override
    public void installKit(Tree files) {
        Agent agent = agent(kitHolder());
        SizedTar kit = SizedTar.of(files);
        try {
            host.installKit(kitHolder(), agent.kitInstaller(kit), kit);
        } catch (FixproofException e) {
            confirm();
            // A build that took all the memory is reported by the commands that follow.
            if (!agent.giveUpIfOutOfMemory()) {
                throw e;
            }
        }
    }

    @Override
    public Loopback loopback() {
        return loopback;
    }

    /** Throws unless every container is still there. */
    public void confirm() {
        Map<Agent, CompletableFuture<?>> pings = new HashMap<>();
        agents.values().forEach(agent -> pings.put(agent, agent.ping()));
        pings.forEach(Agent::confirm);
        if (relay.isLost()) {
            throw new FixproofException(
                    ErrorCode.CONTAINER_LOST, "The relay container was lost: it was removed, or the engine stopped.");
        }
    }

    @Override
    public void close() {
        if (closed.compareAndSet(false, true)) {
            agents.values().forEach(Agent::close);
            loopback.close();
            host.release();
        }
    }

    private Role kitHolder() {
        return agents.containsKey(Role.SCRIPTS) ? Role.SCRIPTS : Role.APP;
    }

    private Agent agent(Role role) {
        Agent agent = agents.get(role);
        if (agent == null) {
            throw new IllegalArgumentException("The cell has no " + role.name());
        }
        return agent;
    }

    private final class Member implements Container {
        private final Agent agent;

        Member(Agent agent) {
            this.agent = agent;
        }

        @Override
        public boolean upload(Tree files) {
            return agent.upload(files);
        }

        @Override
        public Exit run(Command command, OutputStream stdout, long stdoutLimit) {
            Exit exit = agent.run(command, stdout, stdoutLimit);
            if (agents.size() > 1) {
                confirm();
            }
            return exit;
        }

        @Override
        public Daemon start(Command command) {
            Daemon daemon = agent.start(command);
            CompletableFuture<Integer> exit = daemon.exit()
                    .thenApplyAsync(
                            code -> {
                                confirm();
                                return code;
                            },
                            Background.THREADS);
            return new Daemon() {
                @Override
                public CompletableFuture<Integer> exit() {
                    return exit;
                }

                @Override
                public String log() {
                    return daemon.log();
                }
            };
        }

        @Override
        public Set<Limit> limitsHit() {
            confirm();
            return agent.limitsHit();
        }
    }
}
