package dev.freshet.data.key;

/** The direction of one sort column, and where its nulls go. */
public enum SortOrder {
  ASC_NULLS_LAST,
  ASC_NULLS_FIRST,
  DESC_NULLS_LAST,
  DESC_NULLS_FIRST;

  public boolean isDescending() {
    return this == DESC_NULLS_LAST || this == DESC_NULLS_FIRST;
  }

  public boolean putsNullsFirst() {
    return this == ASC_NULLS_FIRST || this == DESC_NULLS_FIRST;
  }
}
