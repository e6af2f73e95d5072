package org.queriajvm.mcp.internal.http;

import static io.modelcontextprotocol.spec.McpSchema.ErrorCodes.INTERNAL_ERROR;

import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.queriajvm.mcp.internal.json.WireJson;
import org.queriajvm.mcp.internal.sdk.ClientMessage;
import org.queriajvm.mcp.internal.sdk.RpcException;
import org.queriajvm.mcp.internal.sdk.ServerOffer;
import org.queriajvm.mcp.internal.tool.Tools;

/** Gets every request first: checks who sent it, reads its body, and words each refusal. */
final class FrontServlet extends HttpServlet {
  static final String PATH = "/mcp";

  private static final String HEALTH_PATH = "/health";
  private static final long serialVersionUID = 1L;

  private final transient AccessRules access;
  private final transient Admissions admissions;
  private final transient McpEndpoint endpoint;
  private final transient Tools tools;
  private final transient RequestBodies bodies = new RequestBodies();

  FrontServlet(HttpSettings settings, ServerOffer offer, Admissions admissions) {
    this.admissions = admissions;
    access = new AccessRules(settings);
    endpoint = new McpEndpoint(offer, admissions);
    tools = offer.runner().tools();
  }

  @Override
  protected void service(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    Object id = null;
    boolean reading = false;
    try (RequestBodies.Body body = bodies.open()) {
      access.requireOwnSite(request);
      if (request.getRequestURI().equals(HEALTH_PATH)) {
        admissions.requireOpen();
        HttpRefusal.sendJson(200, "{\"status\":\"ok\"}", response);
        return;
      }
      // Before the token, so that a client which looks for OAuth's pages learns that there are
      // none.
      if (!request.getRequestURI().equals(PATH)) {
        throw new HttpRefusal(404, "There is nothing here. The MCP endpoint is " + PATH + ".");
      }
      access.requireToken(request);
      switch (request.getMethod()) {
        case "POST" -> {
          reading = true;
          Object json = body.read(request);
          reading = false;
          id = ClientMessage.asId(WireJson.fieldsOf(json).get("id"));
          endpoint.post(json, request, response);
        }
        case "DELETE" -> endpoint.delete(request);
        default -> {
          response.setHeader("Allow", "POST, DELETE");
          throw new HttpRefusal(
              405,
              "Send messages by POST, as Streamable HTTP does. This server opens no stream of its own.");
        }
      }
    } catch (HttpRefusal e) {
      e.send(id, response);
      if (reading) {
        RequestBodies.skipAfterRefusal(request, response);
      }
    } catch (RpcException e) {
      HttpRefusal.sendJson(400, e.response(), response);
    } catch (ServletException | RuntimeException | Error e) {
      String cause = tools.describe(e);
      if (!response.isCommitted()) {
        response.reset();
        new HttpRefusal(500, INTERNAL_ERROR, cause).send(id, response);
      }
    }
  }
}
