package dev.fixproof.api.model;

import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Permission;
import dev.fixproof.api.audit.AuditLog;
import dev.fixproof.api.database.Rows;
import dev.fixproof.api.database.Sql;
import dev.fixproof.api.database.Tenancy;
import dev.fixproof.api.destination.Call;
import dev.fixproof.api.destination.Destinations;
import dev.fixproof.api.problem.Input;
import dev.fixproof.api.problem.Misconfiguration;
import dev.fixproof.api.problem.Problem;
import dev.fixproof.api.problem.ProblemType;
import dev.fixproof.api.secret.Secrets;
import dev.fixproof.core.json.Json;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;

/** Which model a tenant uses, its own or else the operator's, and within what budget. */
@Service
public class Models {
    private static final String KEY_PURPOSE = "model-api-key";
    private static final RowMapper<Own> OWN = Rows.of(Own.class);

    /** A tenant's own endpoint. The key is left out for one that needs none. */
    public record NewEndpoint(
            @Schema(example = "https://models.example/v1") @Nullable
            String baseUrl,

            @Schema(example = "small-model") @Nullable String model,
            @Nullable String apiKey,
            @Nullable Price price) {
        @Override
        public String toString() {
            return "NewEndpoint";
        }
    }

    /**
     * The model in use. Every field of it is null while there is none.
     *
     * @param baseUrl shown only if it is the tenant's own
     * @param month what this month's calls count for; one that reported no usage counts for the most that it could use
     */
    public record Setup(
            Call.@Nullable ChosenBy chosenBy,
            @Nullable String baseUrl,
            @Nullable String model,
            @Nullable Price price,
            Budget budget,
            Budget.Use month) {}

    record Own(
            String baseUrl,
            String model,
            @Nullable String sealedApiKey,
            @Nullable Price price) {}

    private final Tenancy tenancy;
    private final JdbcClient jdbc;
    private final Secrets secrets;
    private final AuditLog audit;
    private final Charges charges;
    private final Budget defaults;
    private final Map<String, Price> prices;
    private final Optional<Endpoint> operators;

    Models(Tenancy tenancy, JdbcClient jdbc, Secrets secrets, AuditLog audit, Charges charges, ModelSettings settings) {
        this.tenancy = tenancy;
        this.jdbc = jdbc;
        this.secrets = secrets;
        this.audit = audit;
        this.charges = charges;
        this.defaults = settings.budget();
        this.prices = Price.list(settings.prices());
        this.operators = operators(settings, prices);
    }

    private static Optional<Endpoint> operators(ModelSettings settings, Map<String, Price> prices) {
        if ((settings.baseUrl() + settings.model() + settings.apiKey()).isBlank()) {
            return Optional.empty();
        }
        try {
            String model = Input.text("FIXPROOF_LLM_MODEL", settings.model(), 200);
            return Optional.of(new Endpoint(
                    Call.ChosenBy.OPERATOR,
                    Destinations.parseBase("FIXPROOF_LLM_BASE_URL", settings.baseUrl()),
                    model,
                    Destinations.parseToken("FIXPROOF_LLM_API_KEY", settings.apiKey()),
                    prices.get(model)));
        } catch (Problem problem) {
            throw new Misconfiguration(
                    problem.getMessage(),
                    "Set both FIXPROOF_LLM_BASE_URL and FIXPROOF_LLM_MODEL, or no model at all. No provider is assumed.");
        }
    }

    public Setup get(Caller caller) {
        caller.require(Permission.READ_RESULTS);
        return tenancy.get(caller.tenant(), () -> {
            Optional<Endpoint> endpoint = endpoint();
            boolean own = endpoint.filter(found -> found.chosenBy() == Call.ChosenBy.TENANT)
                    .isPresent();
            return new Setup(
                    endpoint.map(Endpoint::chosenBy).orElse(null),
                    endpoint.filter(found -> own).map(Endpoint::baseUrl).orElse(null),
                    endpoint.map(Endpoint::model).orElse(null),
                    endpoint.map(Endpoint::price).orElse(null),
                    budget(own),
                    charges.thisMonth(true));
        });
    }

    /** Replaces the key too, so that a stored key never follows a new address. */
    public Setup set(Caller caller, NewEndpoint given) {
        String url = Destinations.parseBase("baseUrl", given.baseUrl());
        String model = Input.text("model", given.model(), 200);
        String key = Destinations.parseToken("apiKey", given.apiKey());
        return change(
                caller,
                "model.set",
                model + " at " + url,
                Sql.of(
                        """
                insert into model_endpoints (base_url, model, sealed_api_key, price) values (?, ?, ?, ?::json)
                on conflict (tenant_id) do update set base_url = excluded.base_url, model = excluded.model,
                    sealed_api_key = excluded.sealed_api_key, price = excluded.price""",
                        url,
                        model,
                        key == null ? null : secrets.seal(caller.tenant(), KEY_PURPOSE, key),
                        given.price()));
    }

    public Setup remove(Caller caller) {
        return change(caller, "model.removed", null, Sql.of("delete from model_endpoints"));
    }

    public Setup setBudget(Caller caller, Budget budget) {
        return change(
                caller,
                "model.budget-set",
                Json.mapper().writeValueAsString(budget),
                Sql.of(
                        "insert into model_budgets (budget) values (?::json) on conflict (tenant_id) do update set budget = excluded.budget",
                        budget));
    }

    private Setup change(Caller caller, String action, @Nullable String detail, Sql statement) {
        caller.require(Permission.ADMINISTER);
        return tenancy.get(caller.tenant(), () -> {
            statement.on(jdbc).update();
            audit.record(caller, action, "model", detail);
            return get(caller);
        });
    }

    /** Needs a transaction, as do the methods below. */
    public boolean isConfigured() {
        return endpoint().isPresent();
    }

    public void requireConfigured() {
        if (!isConfigured()) {
            throw new Problem(ProblemType.CONFLICT, ModelCalls.NO_MODEL);
        }
    }

    Optional<Endpoint> endpoint() {
        return Sql.of("select * from model_endpoints")
                .on(jdbc)
                .query(OWN)
                .optional()
                .map(own -> new Endpoint(
                        Call.ChosenBy.TENANT,
                        own.baseUrl(),
                        own.model(),
                        own.sealedApiKey() == null
                                ? null
                                : secrets.open(Tenancy.current(), KEY_PURPOSE, own.sealedApiKey()),
                        own.price() != null ? own.price() : prices.get(own.model())))
                .or(() -> operators);
    }

    Budget budget(boolean ownModel) {
        return Sql.of("select budget::text from model_budgets")
                .on(jdbc)
                .query(String.class)
                .optional()
                .map(json -> Json.mapper().readValue(json, Budget.class).over(defaults, ownModel))
                .orElse(defaults);
    }
}
