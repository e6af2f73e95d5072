package org.queriajvm.mcp.internal.http;

import io.modelcontextprotocol.modern.McpSchema.MetaKeys;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.queriajvm.mcp.internal.json.WireJson;
import org.queriajvm.mcp.internal.sdk.AgreedRevision;
import org.queriajvm.mcp.internal.sdk.ClientMessage;
import org.queriajvm.mcp.internal.sdk.Dispatcher;
import org.queriajvm.mcp.internal.sdk.RpcException;
import org.queriajvm.mcp.internal.sdk.ServerOffer;
import org.queriajvm.mcp.internal.tool.Tools;

/** Takes each sound message to the transport for its revision. Safe across threads. */
final class McpEndpoint {
  private static final String REVISION_HEADER = "MCP-Protocol-Version";

  private final Tools tools;
  private final Dispatcher dispatcher;
  private final StatelessTransport stateless;
  private final ClientSessions sessions = new ClientSessions();
  private final Admissions admissions;

  McpEndpoint(ServerOffer offer, Admissions admissions) {
    this.admissions = admissions;
    tools = offer.runner().tools();
    dispatcher = new Dispatcher(offer);
    stateless = new StatelessTransport(dispatcher);
  }

  void post(@Nullable Object json, HttpServletRequest request, HttpServletResponse response)
      throws IOException, ServletException, HttpRefusal, RpcException {
    if (json instanceof List<?> batch && !batch.isEmpty()) {
      postBatch(batch, sessionOf(request), response);
      return;
    }
    ClientMessage message = ClientMessage.of(json).orElse(null);
    if (message == null || message.id() == null) {
      // Without a session, nothing tells whose call a cancellation means.
      if (message != null && request.getHeader(ClientSession.HEADER) != null) {
        hear(message, sessionOf(request));
      }
      response.setStatus(202);
    } else if (!(message.id() instanceof String
        || message.id() instanceof Integer
        || message.id() instanceof Long)) {
      throw new HttpRefusal(400, "The id must be a string or a whole number of up to 18 digits.");
    } else if (isStateless(message, request)) {
      try (Admissions.Ticket ticket = admit(clientOf(message, request), message)) {
        stateless.serve(request, new OpenRequest(message, ticket, response));
      }
    } else if (message.method().equals("initialize")) {
      initialize(message, request, response);
    } else {
      ClientSession session = sessionOf(request);
      try (Admissions.Ticket ticket = admit(session.id(), message)) {
        session.serve(request, new OpenRequest(message, ticket, response));
      }
    }
  }

  void delete(HttpServletRequest request) throws HttpRefusal {
    sessions.end(sessionOf(request));
  }

  private void initialize(
      ClientMessage message, HttpServletRequest request, HttpServletResponse response)
      throws IOException, ServletException, HttpRefusal {
    ClientSession session = new ClientSession(dispatcher);
    boolean opened = false;
    try (Admissions.Ticket ticket = admit(session.id(), message)) {
      sessions.add(session);
      opened = session.open(request, new OpenRequest(message, ticket, response));
    } finally {
      if (!opened) {
        sessions.end(session);
      }
    }
  }

  /** Revision 2025-03-26 allows batches. One runs in order, and so takes one turn. */
  private void postBatch(List<?> batch, ClientSession session, HttpServletResponse response)
      throws IOException, HttpRefusal {
    try (Admissions.Ticket ticket = admissions.admit(session.id(), Admissions.Work.STATEMENT)) {
      response.setContentType("application/json;charset=UTF-8");
      PrintWriter writer = response.getWriter();
      String before = "[";
      for (Object json : batch) {
        Optional<String> answer = answerInBatch(json, session, ticket, response);
        if (answer.isPresent()) {
          writer.write(before + answer.get());
          before = ",";
        }
        if (response.isCommitted() && writer.checkError()) {
          return;
        }
      }
      if (before.equals(",")) {
        writer.write("]");
      } else if (response.isCommitted()) {
        writer.write("[]");
      } else {
        response.setStatus(202);
      }
    }
  }

  private static Optional<String> answerInBatch(
      @Nullable Object json,
      ClientSession session,
      Admissions.Ticket ticket,
      HttpServletResponse response) {
    try {
      ClientMessage message = ClientMessage.of(json).orElse(null);
      if (message != null && message.id() != null) {
        return session
            .answerInBatch(new OpenRequest(message, ticket, response))
            .map(WireJson::write);
      }
      if (message != null) {
        hear(message, session);
      }
      return Optional.empty();
    } catch (RpcException e) {
      return Optional.of(e.response());
    }
  }

  private static void hear(ClientMessage notification, ClientSession session) {
    session.cancel(notification::cancels);
  }

  private ClientSession sessionOf(HttpServletRequest request) throws HttpRefusal {
    ClientSession session = sessions.find(request.getHeader(ClientSession.HEADER));
    if (namesOtherRevision(request)) {
      throw new HttpRefusal(
          400,
          "No session speaks that " + REVISION_HEADER + ". Send the one that initialize gave.");
    }
    return session;
  }

  private static boolean isStateless(ClientMessage message, HttpServletRequest request) {
    boolean opensSession = message.method().equals("initialize") && message.revision() == null;
    return message.isStateless()
        || (namesOtherRevision(request)
            && request.getHeader(ClientSession.HEADER) == null
            && !opensSession);
  }

  private static boolean namesOtherRevision(HttpServletRequest request) {
    String revision = request.getHeader(REVISION_HEADER);
    return revision != null && !AgreedRevision.ALL.contains(revision);
  }

  private Admissions.Ticket admit(String client, ClientMessage message) throws HttpRefusal {
    Admissions.Work work = Admissions.Work.QUICK;
    if (message.isToolCall()) {
      work =
          tools.hasTimeLimit(message.name())
              ? Admissions.Work.STATEMENT
              : Admissions.Work.OTHER_TOOL;
    } else if (message.method().equals("resources/read")) {
      work = Admissions.Work.RESOURCE;
    }
    return admissions.admit(client, work);
  }

  /**
   * Tells clients without a session apart. It serves fairness only, since any of it can be made up.
   */
  private static String clientOf(ClientMessage message, HttpServletRequest request) {
    return String.join(
        " ",
        request.getRemoteAddr(),
        request.getHeader("X-Forwarded-For"),
        String.valueOf(WireJson.fieldsOf(message.meta().get(MetaKeys.CLIENT_INFO)).get("name")));
  }
}
