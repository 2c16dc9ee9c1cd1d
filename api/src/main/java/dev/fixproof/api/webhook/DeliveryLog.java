package dev.fixproof.api.webhook;

import dev.fixproof.api.database.Page;
import dev.fixproof.api.database.Paging;
import dev.fixproof.api.database.Rows;
import dev.fixproof.api.database.Sql;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** What each webhook has received. Every method needs a transaction. */
@Repository
class DeliveryLog {
    /** For each status, so that a stranger's refused posts neither fill the disk nor push out the real ones. */
    private static final int KEPT = 200;

    private static final RowMapper<Delivery> ROWS = Rows.of(Delivery.class);

    private final JdbcClient jdbc;

    DeliveryLog(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Whether this is the first delivery with that digest. A second one at the same time waits for the first. */
    boolean isFirst(Webhook webhook, String digest) {
        return Sql.of(
                                "insert into webhook_receipts (webhook_id, digest) values (?, ?) on conflict do nothing",
                                webhook.id(),
                                digest)
                        .on(jdbc)
                        .update()
                == 1;
    }

    Delivery add(Webhook webhook, HttpHeaders headers, Delivery.Status status, String detail) {
        Sql.of("""
                delete from webhook_deliveries where webhook_id = ? and status = ? and seq <= (
                    select seq from webhook_deliveries where webhook_id = ? and status = ?
                    order by seq desc offset ? limit 1)""", webhook.id(), status, webhook.id(), status, KEPT - 1)
                .on(jdbc)
                .update();
        return Sql.of(
                        """
                insert into webhook_deliveries (webhook_id, status, detail, event, delivery_id)
                values (?, ?, ?, ?, ?) returning *""",
                        webhook.id(),
                        status,
                        detail,
                        webhook.vendor().event(headers),
                        webhook.vendor().deliveryId(headers))
                .on(jdbc)
                .query(ROWS)
                .single();
    }

    Page<Delivery> list(UUID webhook, Delivery.@Nullable Status status, Paging paging) {
        return Sql.of("select * from webhook_deliveries where webhook_id = ?", webhook)
                .andIfGiven("status = ?", status)
                .newestFirst(jdbc, ROWS, paging, "seq", Delivery::seq);
    }
}
