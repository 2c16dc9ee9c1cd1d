package dev.fixproof.api.sandbox;

import dev.fixproof.api.job.ProcessSettings;
import dev.fixproof.core.experiment.Prover;
import dev.fixproof.core.sandbox.Sandbox;
import dev.fixproof.sandbox.docker.DockerSandbox;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.MeterRegistry;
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
    record Settings(@DefaultValue("8") int warmCells) {}

    private record Connected(Sandbox sandbox, Prover prover) {}

    private final Settings settings;
    private final ProcessSettings process;
    private final MeterRegistry meters;
    private @Nullable Connected connected;

    Provers(Settings settings, ProcessSettings process, MeterRegistry meters) {
        this.settings = settings;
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
        DockerSandbox docker = DockerSandbox.connect(DockerSandbox.Settings.pooled(settings.warmCells()));
        FunctionCounter.builder("fixproof.pool.hits", docker, DockerSandbox::poolHits)
                .description("Cells that were warm when needed")
                .register(meters);
        FunctionCounter.builder("fixproof.pool.misses", docker, DockerSandbox::poolMisses)
                .description("Cells that were started on demand")
                .register(meters);
        return docker;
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
