package dev.freshet.sync.spec;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.storage.OnDuplicateKey;
import dev.freshet.storage.catalog.TableName;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Where a job reads, and which tables it writes. Specs are equal if their JSON is. */
public final class SyncSpec {
  private static final String RESNAPSHOT = "resnapshot";
  private static final int MAX_NESTING = 32;
  private static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  private final JsonNode json;
  private final String resnapshotToken;
  private final SourceSpec source;
  private final boolean archives;
  private final TableName deadLetterTable;
  private final OnDuplicateKey conflictPolicy;
  private final List<TargetSpec> targets = new ArrayList<>();

  /** Refuses a spec that is malformed, or that has a field which is not supported. */
  public SyncSpec(JsonNode json) {

    SpecObject spec =
        new SpecObject(json, "spec")
            .allowing(
                "warehouse",
                "source",
                "onBadRecord",
                "jobType",
                "conflictPolicy",
                "tables",
                RESNAPSHOT);
    this.json = json.<ObjectNode>deepCopy().without(RESNAPSHOT);
    resnapshotToken = json.path(RESNAPSHOT).textValue();
    source = new SourceSpec(spec.object("source"));
    archives = "Insert".equals(spec.choice("jobType", "Replay", "Insert"));
    conflictPolicy =
        "Ignore".equals(spec.choice("conflictPolicy", "Overwrite", "Ignore"))
            ? OnDuplicateKey.IGNORE
            : OnDuplicateKey.OVERWRITE;
    for (SpecObject table : spec.objects("tables")) {
      TargetSpec target = new TargetSpec(table, source.kind());
      if (targetNames().contains(target.name())) {
        throw table.invalid("target", "names \"" + target.name() + "\" a second time");
      }
      targets.add(target);
    }
    if (targets.isEmpty()) {
      throw spec.invalid("tables", "must list at least one table");
    }
    deadLetterTable =
        spec.has("onBadRecord")
            ? spec.object("onBadRecord")
                .allowing("deadLetterTable")
                .optional("deadLetterTable", Identifiers::table)
                .orElse(null)
            : null;
    if (targetNames().contains(deadLetterTable)) {
      throw spec.invalid("onBadRecord.deadLetterTable", "is also a target");
    }
  }

  public static SyncSpec parse(String text) {
    try {
      checkNesting(text);
      return new SyncSpec(JSON.readTree(text));
    } catch (IOException e) {
      String cause =
          e instanceof JsonProcessingException
              ? ((JsonProcessingException) e).getOriginalMessage()
              : e.getMessage();
      throw new FreshetException(
          SqlState.INVALID_TEXT_REPRESENTATION, "the spec is not valid JSON: " + cause, e);
    }
  }

  /** Jackson builds a tree by recursion, with no limit of its own. */
  private static void checkNesting(String text) throws IOException {
    try (JsonParser tokens = JSON.createParser(text)) {
      for (int depth = 0; tokens.nextToken() != null; ) {
        depth += tokens.currentToken().isStructStart() ? 1 : 0;
        depth -= tokens.currentToken().isStructEnd() ? 1 : 0;
        if (depth > MAX_NESTING) {
          throw new FreshetException(
              SqlState.LIMIT_EXCEEDED, "the spec is nested more than " + MAX_NESTING + " deep");
        }
      }
    }
  }

  public JsonNode json() {
    return json.deepCopy();
  }

  /** The annotation's value. It travels with the spec, but is no part of it. */
  public Optional<String> resnapshotToken() {
    return Optional.ofNullable(resnapshotToken);
  }

  public SourceSpec source() {
    return source;
  }

  /** Whether every event becomes a new row, instead of being replayed. */
  public boolean archives() {
    return archives;
  }

  public Optional<TableName> deadLetterTable() {
    return Optional.ofNullable(deadLetterTable);
  }

  public OnDuplicateKey conflictPolicy() {
    return conflictPolicy;
  }

  public List<TargetSpec> targets() {
    return Collections.unmodifiableList(targets);
  }

  public List<TableName> targetNames() {
    return targets.stream().map(TargetSpec::name).collect(Collectors.toList());
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof SyncSpec && json.equals(((SyncSpec) other).json);
  }

  @Override
  public int hashCode() {
    return json.hashCode();
  }
}
