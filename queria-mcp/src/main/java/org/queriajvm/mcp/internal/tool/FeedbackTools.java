package org.queriajvm.mcp.internal.tool;

import static org.queriajvm.mcp.internal.json.WireJson.object;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.queriajvm.ErrorCode;
import org.queriajvm.QueriaException;
import org.queriajvm.spi.Consent;
import org.queriajvm.usecase.feedback.Draft;
import org.queriajvm.usecase.feedback.Feedback;
import org.queriajvm.usecase.feedback.Outcome;

/** The two tools that send feedback and record the user's consent to it. */
final class FeedbackTools {
  private static final String WHO_CONSENTS =
      "Whoever runs it can, on its machine, with `queria feedback allow` or `queria feedback disallow`.";

  private final Feedback feedback;
  private final Audience audience;
  private final int maxBytes;

  FeedbackTools(Feedback feedback, Audience audience, int maxBytes) {
    this.audience = audience;
    this.feedback = feedback;
    this.maxBytes = maxBytes;
  }

  List<Tool> all() {
    return List.of(submit(), setConsent());
  }

  private Tool submit() {
    Parameter<String> kind = Parameter.uncheckedChoice("kind", Draft.KINDS, "Default: other.");
    Parameter<String> message =
        Parameter.text(
                "message", "What was expected and what was found, in up to 4,000 characters.")
            .asRequired();
    Parameter<String> dataset = Parameter.text("dataset", "The dataset concerned.");
    Parameter<String> token =
        Parameter.text("confirm_token", "From needs_approval, once the user has said yes.");
    return new Tool(
        "submit_feedback",
        "Send feedback",
        """
        Report missing or wrong data, or a fault in the docs or tools, to Queria. Never put query \
        results, personal data or credentials in the message. By status: consent_required, nothing \
        was sent, so ask the user; needs_approval, show the user the preview exactly as it is, and \
        only on a yes repeat the same call with confirm_token; rejected, see reason; not_sent, give \
        the user issue_url; sent, done.""",
        List.of(kind, message, dataset, token),
        OutputSchemas.feedbackOutcome(),
        Effect.SENDS_REPORT,
        (arguments, call) -> {
          Draft draft =
              new Draft(
                  kind.find(arguments).orElse(Draft.DEFAULT_KIND),
                  message.from(arguments),
                  dataset.find(arguments).orElse(null));
          Outcome outcome =
              feedback.submit(draft, token.find(arguments).orElse(null), call, maxBytes);
          return audience.remote() ? forRemote(outcome) : outcome.payload();
        });
  }

  private Map<String, Object> forRemote(Outcome outcome) {
    if (outcome instanceof Outcome.NotSent failed) {
      return new Outcome.NotSent(audience.withoutFolders(failed.reason()), null, failed.issueUrl())
          .payload();
    }
    Map<String, Object> payload = new LinkedHashMap<>(outcome.payload());
    if (outcome instanceof Outcome.ConsentRequired) {
      payload.put(
          "reason", "This server does not allow feedback, so nothing was sent. " + WHO_CONSENTS);
    }
    return payload;
  }

  private Tool setConsent() {
    Parameter<String> mode =
        Parameter.choice(
                "mode",
                List.of("review", "auto", "off"),
                "review: the user approves each report. auto: send without asking. off: send none.")
            .asRequired();
    return new Tool(
        "set_feedback_consent",
        "Set feedback consent",
        """
        Record whether feedback may be sent. Set it only as the user has just answered, never on \
        your own, and tell the user that the setting holds for every agent on this machine.""",
        List.of(mode),
        OutputSchemas.consent(),
        Effect.REPLACES_SETTING,
        (arguments, call) -> {
          if (audience.remote()) {
            throw new QueriaException(
                ErrorCode.REFUSED,
                "This server is shared, so no client can change its consent. " + WHO_CONSENTS);
          }
          Consent consent = Consent.named(mode.from(arguments)).orElseThrow();
          Path file = feedback.setConsent(consent);
          return object("status", "ok", "mode", consent.word(), "config_path", file.toString());
        });
  }
}
