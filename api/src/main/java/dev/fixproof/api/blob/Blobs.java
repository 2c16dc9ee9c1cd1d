package dev.fixproof.api.blob;

import dev.fixproof.api.database.Sql;
import dev.fixproof.api.database.Tenancy;
import dev.fixproof.api.problem.Problem;
import dev.fixproof.api.quota.Quotas;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.AbstractList;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;

/** Large values by digest, in chunks, so that none is ever whole in memory. It checks no permission. */
@Service
public class Blobs {
    private static final int CHUNK_BYTES = 1 << 20;

    private final Tenancy tenancy;
    private final JdbcClient jdbc;
    private final Quotas quotas;

    Blobs(Tenancy tenancy, JdbcClient jdbc, Quotas quotas) {
        this.tenancy = tenancy;
        this.jdbc = jdbc;
        this.quotas = quotas;
    }

    /** Returns whether the blob is stored, and if so keeps it from being swept as unused for a while. */
    public boolean renew(UUID tenant, String digest) {
        return tenancy.get(
                tenant,
                () -> Sql.of("update blobs set stored_at = now() where digest = ?", digest)
                                .on(jdbc)
                                .update()
                        > 0);
    }

    /** Stores a local file, so that no transaction waits on a client. It counts against the tenant's storage. */
    public void put(UUID tenant, String digest, Path file) {
        tenancy.run(tenant, () -> {
            try (InputStream in = Files.newInputStream(file)) {
                long size = Files.size(file);
                if (Sql.of("insert into blobs (digest, bytes) values (?, ?) on conflict do nothing", digest, size)
                                .on(jdbc)
                                .update()
                        == 0) {
                    return;
                }
                for (int position = 0; position < chunks(size); position++) {
                    Sql.of(
                                    "insert into blob_chunks (digest, position, content) values (?, ?, ?)",
                                    digest,
                                    position,
                                    in.readNBytes(CHUNK_BYTES))
                            .on(jdbc)
                            .update();
                }
                quotas.useStorage(size);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    /** Each chunk is read in a transaction of its own, so a slow reader holds no connection. */
    public InputStream open(UUID tenant, String digest) {
        long size = tenancy.get(tenant, () -> Sql.of("select bytes from blobs where digest = ?", digest)
                        .on(jdbc)
                        .query(Long.class)
                        .optional())
                .orElseThrow(() -> Problem.notFound("stored archive", digest));
        List<InputStream> onDemand = new AbstractList<>() {
            @Override
            public int size() {
                return Math.toIntExact(chunks(size));
            }

            @Override
            public InputStream get(int position) {
                Sql chunk =
                        Sql.of("select content from blob_chunks where digest = ? and position = ?", digest, position);
                return new ByteArrayInputStream(tenancy.get(tenant, () -> chunk.on(jdbc)
                        .query((row, number) -> row.getBytes(1))
                        .single()));
            }
        };
        return new SequenceInputStream(Collections.enumeration(onDemand)) {
            /** The inherited method would fetch every chunk that is left, only to close it. */
            @Override
            public void close() {}
        };
    }

    private static long chunks(long size) {
        return (size + CHUNK_BYTES - 1) / CHUNK_BYTES;
    }
}
