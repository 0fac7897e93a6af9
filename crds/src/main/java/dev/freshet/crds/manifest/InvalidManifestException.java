package dev.freshet.crds.manifest;

import java.util.List;

/** A document that is not a valid resource. The message names it, and every field at fault. */
public final class InvalidManifestException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  InvalidManifestException(String reference, List<String> problems) {
    super(reference + ": " + String.join("; ", problems));
  }
}
