package dev.freshet.sync.files;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.Objects;

/** A file as it was at one look. */
public final class SourceFile {
  private final String name;
  private final Path realPath;
  private final BasicFileAttributes attributes;

  SourceFile(String name, Path realPath) throws IOException {
    this.name = name;
    this.realPath = realPath;
    this.attributes = Files.readAttributes(realPath, BasicFileAttributes.class);
  }

  public SourceFile lookAgain() throws IOException {
    return new SourceFile(name, realPath);
  }

  String name() {
    return name;
  }

  public Path realPath() {
    return realPath;
  }

  public long sizeBytes() {
    return attributes.size();
  }

  public Instant modified() {
    return attributes.lastModifiedTime().toInstant();
  }

  public boolean looksLike(SourceFile other) {
    return sizeBytes() == other.sizeBytes()
        && modified().equals(other.modified())
        && Objects.equals(attributes.fileKey(), other.attributes.fileKey());
  }

  /** The kubelet fills a hidden {@code ..<time>} folder, and only then links to it. */
  public boolean isInConfigMapVolume() {
    for (Path part : realPath) {
      if (part.toString().matches("\\.\\.\\d{4}_[\\d_.]+")) {
        return true;
      }
    }
    return false;
  }
}
