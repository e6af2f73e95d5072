package org.queriajvm.internal.port;

import java.nio.file.Path;
import java.util.List;
import org.queriajvm.internal.model.Consent;

/** The user's stored choices. Other processes change them, so every call reads them afresh. */
public interface Settings {
  Path path();

  Consent consent();

  void setConsent(Consent consent);

  /** Returns a random id for this machine's reports, made and stored at first use. */
  String machineId();

  /** Returns every token that the user has configured, in force or not. */
  List<String> secrets();
}
