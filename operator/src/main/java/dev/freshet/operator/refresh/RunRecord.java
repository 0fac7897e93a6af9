package dev.freshet.operator.refresh;

import dev.freshet.crds.Fields;
import dev.freshet.crds.FreshetResource;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;

/** What the operator knew when it started a Job, kept in an annotation on that Job. */
final class RunRecord implements Fields {
  static final String ANNOTATION = FreshetResource.GROUP + "/run";

  /** Orders a warehouse's Jobs; creation times are only exact to the second. */
  public long sequence;

  /** 1, plus the Jobs before it that failed in a row without the warehouse knowing. */
  public int attempt;

  public String image;

  /** A digest of the image and the pod's settings. */
  public String settingsMark;

  /** Whether the pod stays after its first refresh. */
  public boolean lingers;

  public long memoryMebibytes;

  /** The memory that earlier Jobs were found to need, or 0 if none has run out. */
  public long raisedMebibytes;

  /** Each named table's progress mark. */
  public Map<String, String> tables = new LinkedHashMap<>();

  /** A digest of the progress marks of the named tables and of everything upstream. */
  public String chainMark;

  /** By table, the value of the refresh annotation that this Job answers. */
  public Map<String, String> requests = new TreeMap<>();
}
