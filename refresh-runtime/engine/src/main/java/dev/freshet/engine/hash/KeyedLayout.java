package dev.freshet.engine.hash;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.Vector;
import java.util.ArrayList;
import java.util.List;

/** Rearranges rows so that their keys come first, in comparable form, and puts them back. */
public final class KeyedLayout {
  private final int keyCount;
  /** For each arranged column, the original one. */
  private final List<Integer> sources;
  /** For each original column, the arranged one that holds it unchanged. */
  private final int[] positions;

  private final List<SqlType> types = new ArrayList<>();

  public KeyedLayout(List<SqlType> originalTypes, List<Integer> keys) {
    keyCount = keys.size();
    sources = new ArrayList<>(keys);
    positions = new int[originalTypes.size()];
    for (int column = 0; column < positions.length; column++) {
      if (!keys.contains(column) || Comparables.changes(originalTypes.get(column))) {
        sources.add(column);
      }
      positions[column] = sources.lastIndexOf(column);
    }
    sources.forEach(source -> types.add(originalTypes.get(source)));
  }

  public int keyCount() {
    return keyCount;
  }

  /** The types of arranged rows. */
  public List<SqlType> types() {
    return types;
  }

  public Batch arrange(Batch original) {
    Vector[] columns = new Vector[sources.size()];
    for (int i = 0; i < columns.length; i++) {
      Vector column = original.column(sources.get(i));
      columns[i] = i < keyCount ? Comparables.of(types.get(i), column) : column;
    }
    return original.withColumns(columns);
  }

  public Batch restore(Batch arranged) {
    return arranged.select(positions);
  }
}
