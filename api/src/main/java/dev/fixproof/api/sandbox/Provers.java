package dev.fixproof.api.sandbox;

import dev.fixproof.api.job.ProcessSettings;
import dev.fixproof.core.experiment.Prover;
import dev.fixproof.core.sandbox.Sandbox;
import dev.fixproof.sandbox.docker.DockerSandbox;
import dev.fixproof.sandbox.kubernetes.KubernetesSandbox;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** The process's one sandbox and prover. They are made on first use, so a web process never looks for an engine. */
@Component
public class Provers implements DisposableBean {

    @ConfigurationProperties("fixproof")
    record Settings(
            @DefaultValue("docker") Engine sandbox,
            @DefaultValue("8") int warmCells) {}

    enum Engine {
        DOCKER,
        KUBERNETES
    }

    private record Connected(Sandbox sandbox, Prover prover) {}

    private final Settings settings;
    private final KubernetesSettings kubernetes;
    private final ProcessSettings process;
    private final MeterRegistry meters;
    private @Nullable Connected connected;

    Provers(Settings settings, KubernetesSettings kubernetes, ProcessSettings process, MeterRegistry meters) {
        this.settings = settings;
        this.kubernetes = kubernetes;
        this.process = process;
        this.meters = meters;
    }

    public Prover prover() {
        return connected().prover();
    }

    public Sandbox sandbox() {
        return connected().sandbox();
    }

    private synchronized Connected connected() {
        if (connected == null) {
            Sandbox sandbox = connect();
            connected = new Connected(sandbox, new Prover(sandbox));
        }
        return connected;
    }

    private Sandbox connect() {
        return switch (settings.sandbox()) {
            case DOCKER ->
                metered(
                        DockerSandbox.connect(DockerSandbox.Settings.pooled(settings.warmCells())),
                        DockerSandbox::poolHits,
                        DockerSandbox::poolMisses);
            case KUBERNETES ->
                metered(
                        KubernetesSandbox.connect(kubernetes.forSandbox(settings.warmCells())),
                        sandbox -> sandbox.pool().hits(),
                        sandbox -> sandbox.pool().misses());
        };
    }

    private <S extends Sandbox> S metered(S sandbox, ToDoubleFunction<S> hits, ToDoubleFunction<S> misses) {
        FunctionCounter.builder("fixproof.pool.hits", sandbox, hits)
                .description("Cells that were warm when needed")
                .register(meters);
        FunctionCounter.builder("fixproof.pool.misses", sandbox, misses)
                .description("Cells that were started on demand")
                .register(meters);
        return sandbox;
    }

    @EventListener(ApplicationReadyEvent.class)
    void connectAhead() {
        if (process.works()) {
            connected();
        }
    }

    @Override
    public synchronized void destroy() {
        if (connected != null) {
            connected.sandbox().close();
        }
    }
}
