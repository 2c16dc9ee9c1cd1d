package dev.fixproof.sandbox.docker;

import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.core.sandbox.Cell;
import dev.fixproof.core.sandbox.CellSpec;
import dev.fixproof.core.sandbox.Isolation;
import dev.fixproof.sandbox.agent.Agent;
import dev.fixproof.sandbox.cell.AgentCell;
import dev.fixproof.sandbox.cell.Role;
import dev.fixproof.sandbox.pool.Started;
import dev.fixproof.sandbox.relay.Relay;
import dev.fixproof.sandbox.stream.Background;
import dev.fixproof.sandbox.stream.SizedTar;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** A relay and the containers on its namespace: started, inspected, and waiting for a proof. */
final class StartedCell implements Started {
    private final Fleet fleet;
    private final Relays relays;
    private final Relays.Lease lease;
    private final Map<Role, Images.Image> images;
    private final Map<Role, Fleet.Created> containers = new ConcurrentHashMap<>();
    private final Map<Role, Agent> agents = new ConcurrentHashMap<>();

    private StartedCell(Fleet fleet, Relays relays, Relays.Lease lease, Map<Role, Images.Image> images) {
        this.fleet = fleet;
        this.relays = relays;
        this.lease = lease;
        this.images = images;
    }

    static StartedCell start(Fleet fleet, Relays relays, CellSpec spec) {
        Map<Role, Images.Image> images = new LinkedHashMap<>();
        Role.imagesOf(spec).forEach((role, name) -> images.put(role, fleet.image(name)));
        StartedCell cell = new StartedCell(fleet, relays, relays.lease(spec.tenant()), images);
        try {
            Background.await(CompletableFuture.allOf(images.entrySet().stream()
                    .map(each -> CompletableFuture.runAsync(
                            () -> cell.startContainer(each.getKey(), spec, each.getValue()), Background.THREADS))
                    .toArray(CompletableFuture[]::new)));
            return cell;
        } catch (RuntimeException e) {
            cell.discard();
            throw e;
        }
    }

    private void startContainer(Role role, CellSpec spec, Images.Image image) {
        Fleet.Created created =
                fleet.create(Blueprint.of(role, spec, image, lease.container().id()));
        containers.put(role, created);
        Background.await(lease.relay());
        created.container().start();
        agents.put(role, Agent.attach(role.name(), image.name(), role.holdsKit(spec), created.container()));
    }

    /** A relay that nobody's code has run beside may go to any tenant. */
    @Override
    public boolean mayServe(String tenant) {
        return lease.tenant() == null || lease.tenant().equals(tenant);
    }

    /** Whether its containers still answer, and its images are still the ones that their names stand for. */
    @Override
    public boolean isFit() {
        try {
            Map<Agent, CompletableFuture<?>> pings = new LinkedHashMap<>();
            agents.values().forEach(agent -> pings.put(agent, agent.ping()));
            boolean current = images.values().stream()
                    .distinct()
                    .allMatch(image -> fleet.image(image.name()).id().equals(image.id()));
            pings.forEach(Agent::confirm);
            return current && !relay().isLost();
        } catch (FixproofException e) {
            return false;
        }
    }

    @Override
    public Cell handTo(String tenant, Runnable afterClose) {
        List<Isolation.Part> parts = new ArrayList<>();
        for (Role role : images.keySet()) {
            parts.addAll(container(role).isolation());
            parts.add(Objects.requireNonNull(agents.get(role)).seal());
        }
        parts.addAll(lease.isolation());
        Isolation isolation = new Isolation(Background.await(fleet.connection()).name(), Isolation.weakest(parts));
        return new AgentCell(agents, relay(), isolation, new AgentCell.Host() {
            @Override
            public void installKit(Role role, List<String> installer, SizedTar kit) {
                Background.await(CompletableFuture.runAsync(
                        () -> container(role).container().installKit(installer, kit), Background.THREADS));
            }

            @Override
            public void release() {
                relays.giveBack(lease, tenant, all());
                afterClose.run();
            }
        });
    }

    @Override
    public void discard() {
        agents.values().forEach(Agent::close);
        Background.THREADS.execute(() -> fleet.remove(all()));
        relays.discard(lease);
    }

    private Relay relay() {
        return Background.await(lease.relay());
    }

    private Fleet.Created container(Role role) {
        return Objects.requireNonNull(containers.get(role));
    }

    private List<DockerContainer> all() {
        return containers.values().stream().map(Fleet.Created::container).toList();
    }
}
