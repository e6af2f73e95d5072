package org.queriajvm.mcp.internal.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.queriajvm.mcp.internal.http.Admissions.Ticket;
import org.queriajvm.mcp.internal.http.Admissions.Work;

class HttpLimitsTest {
  private final Admissions admissions = new Admissions(4);

  @Test
  void aClientsStatementsTakeTurnsAndHoldUpNothingElse() throws HttpRefusal {
    Ticket first = admissions.admit("a", Work.STATEMENT);
    admissions.admit("a", Work.STATEMENT);
    Ticket third = admissions.admit("a", Work.STATEMENT);
    Ticket fourth = admissions.admit("a", Work.STATEMENT);

    assertThat(third.turn()).isNotDone();
    assertThat(admissions.admit("a", Work.OTHER_TOOL).turn()).isDone();
    assertThat(admissions.admit("b", Work.STATEMENT).turn()).isDone();
    first.close();
    assertThat(third.turn()).isDone();
    assertThat(fourth.turn()).isNotDone();
  }

  @Test
  void aFullServerRefusesUntilACallEnds() throws HttpRefusal {
    List<Ticket> tickets = new ArrayList<>();
    for (int client = 0; client < Admissions.MOST_REQUESTS; client++) {
      tickets.add(admissions.admit("client " + client, Work.QUICK));
    }
    assertThatThrownBy(() -> admissions.admit("late", Work.QUICK)).hasMessageContaining("512");
    tickets.get(0).close();
    assertThat(admissions.admit("late", Work.QUICK).turn()).isDone();
  }

  @Test
  void aNewSessionIsRefusedWhileAllAreInUse() throws HttpRefusal {
    ClientSessions sessions = new ClientSessions(1, Duration.ofHours(1));
    sessions.add(new ClientSession(null));
    assertThatThrownBy(() -> sessions.add(new ClientSession(null))).hasMessageContaining("DELETE");
  }

  @Test
  void theSessionUnusedForLongestMakesRoom() throws Exception {
    ClientSessions sessions = new ClientSessions(2, Duration.ZERO);
    ClientSession oldest = new ClientSession(null);
    Thread.sleep(20);
    ClientSession newer = new ClientSession(null);
    sessions.add(newer);
    sessions.add(oldest);

    sessions.add(new ClientSession(null));

    assertThat(sessions.find(newer.id())).isSameAs(newer);
    assertThatThrownBy(() -> sessions.find(oldest.id())).hasMessageContaining("initialize");
  }
}
