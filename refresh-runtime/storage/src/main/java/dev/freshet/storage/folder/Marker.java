package dev.freshet.storage.folder;

import com.fasterxml.jackson.databind.JsonNode;
import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.UUID;

/** The file that makes a folder a warehouse, and states its format and its id. */
public final class Marker {
  private static final int FORMAT = 1;

  private Marker() {}

  /** The warehouse's id. Writes nothing, so a warehouse of a newer format is left untouched. */
  public static String readId(Layout layout) {
    byte[] content;
    try {
      content = Files.readAllBytes(layout.marker());
    } catch (NoSuchFileException e) {
      throw new FreshetException(
          SqlState.UNDEFINED_FILE, "there is no warehouse in " + layout.root(), e);
    } catch (IOException e) {
      throw SharedFiles.failure("read", layout.marker(), e);
    }
    return Json.read(layout.marker(), content, marker -> idOf(marker, layout));
  }

  private static String idOf(JsonNode marker, Layout layout) {
    long format = Json.number(marker, "format");
    if (format > FORMAT) {
      throw new FreshetException(
          SqlState.FEATURE_NOT_SUPPORTED,
          String.format(
              "the warehouse in %s has format %d, and this release reads up to format %d:"
                  + " upgrade Freshet",
              layout.root(), format, FORMAT));
    }
    return Json.text(marker, "id");
  }

  /** The marker comes last, so an interrupted creation is finished by the next one. */
  public static void createIfMissing(Layout layout) {
    // Read in this order, another creator's first commit cannot pass for a lost marker.
    boolean hasTables = Files.exists(layout.version(1)) || Files.exists(layout.floor());
    if (Files.exists(layout.marker())) {
      return;
    }
    if (hasTables) {
      throw new FreshetException(
          SqlState.DATA_CORRUPTED,
          layout.marker() + " is missing from a warehouse that has versions: restore it");
    }
    try {
      createFolders(layout);
      link(layout);
    } catch (IOException e) {
      throw SharedFiles.failure("create a warehouse in", layout.root(), e);
    }
  }

  private static void createFolders(Layout layout) throws IOException {
    if (!Files.isDirectory(layout.root())) {
      Files.createDirectories(layout.root().getParent());
      SharedFiles.createFolder(layout.root());
      SharedFiles.sync(layout.root().getParent());
    }
    for (Path folder : layout.warehouseFolders()) {
      SharedFiles.createFolder(folder);
    }
    SharedFiles.sync(layout.root());
  }

  private static void link(Layout layout) throws IOException {
    String id = UUID.randomUUID().toString();
    Path draft = layout.root().resolve(id + ".tmp");
    try {
      SharedFiles.write(
          draft,
          Json.object(
              out -> {
                out.writeNumberField("format", FORMAT);
                out.writeStringField("id", id);
              }));
      SharedFiles.sync(draft);
      Files.createLink(layout.marker(), draft);
    } catch (FileAlreadyExistsException anotherCreatorWon) {
      readId(layout);
    } finally {
      SharedFiles.discard(draft);
    }
    SharedFiles.sync(layout.root());
  }
}
