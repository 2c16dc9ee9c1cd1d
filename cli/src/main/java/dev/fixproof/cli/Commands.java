package dev.fixproof.cli;

import dev.fixproof.cli.access.SignInCommand;
import dev.fixproof.cli.access.TenantsCommand;
import dev.fixproof.cli.access.TokensCommand;
import dev.fixproof.cli.attestation.AttestCommand;
import dev.fixproof.cli.attestation.ReplayCommand;
import dev.fixproof.cli.checkout.CheckoutCommand;
import dev.fixproof.cli.checkout.SubmitCommand;
import dev.fixproof.cli.finding.AttachCommand;
import dev.fixproof.cli.finding.FindingsCommand;
import dev.fixproof.cli.finding.ShowCommand;
import dev.fixproof.cli.finding.VerdictCommand;
import dev.fixproof.cli.fix.FixCommand;
import dev.fixproof.cli.kit.KitCommand;
import dev.fixproof.cli.recheck.RecheckCommand;
import dev.fixproof.cli.report.ImportCommand;
import dev.fixproof.cli.report.ScanCommand;
import dev.fixproof.cli.report.TriageCommand;
import dev.fixproof.cli.report.UploadCommand;
import dev.fixproof.cli.serve.ServeCommand;
import dev.fixproof.cli.usage.UsageCommand;
import dev.fixproof.cli.verify.VerifyCommand;
import java.util.LinkedHashMap;
import java.util.Map;

/** Every subcommand, in the order that the help lists them. */
final class Commands {
    private Commands() {}

    private static Map<String, Class<?>> all() {
        Map<String, Class<?>> all = new LinkedHashMap<>();
        all.put("verify", VerifyCommand.class);
        all.put("kit", KitCommand.class);
        all.put("recheck", RecheckCommand.class);
        all.put("serve", ServeCommand.class);
        all.put("scan", ScanCommand.class);
        all.put("triage", TriageCommand.class);
        all.put("upload", UploadCommand.class);
        all.put("import", ImportCommand.class);
        all.put("findings", FindingsCommand.class);
        all.put("show", ShowCommand.class);
        all.put("attach", AttachCommand.class);
        all.put("checkout", CheckoutCommand.class);
        all.put("submit", SubmitCommand.class);
        all.put("fix", FixCommand.class);
        all.put("verdict", VerdictCommand.class);
        all.put("usage", UsageCommand.class);
        all.put("sign-in", SignInCommand.class);
        all.put("tokens", TokensCommand.class);
        all.put("tenants", TenantsCommand.class);
        all.put("attest", AttestCommand.class);
        all.put("replay", ReplayCommand.class);
        all.put("completion", CompletionCommand.class);
        return all;
    }

    /** Reading a command's annotations takes time, so a call that names one command gets no other. */
    static Map<String, Class<?>> neededFor(String[] arguments) {
        Map<String, Class<?>> all = all();
        Class<?> named = arguments.length == 0 ? null : all.get(arguments[0]);
        return named == null || named == CompletionCommand.class ? all : Map.of(arguments[0], named);
    }
}
