package io.hiveferry.setting;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Helps with a misspelt name. */
public final class Spelling {
  private Spelling() {}

  /** How many letters must change to turn one name into the other, ignoring case. */
  public static int distance(String one, String other) {
    return LevenshteinDistance.getDefaultInstance()
        .apply(one.toLowerCase(Locale.ROOT), other.toLowerCase(Locale.ROOT));
  }

  /** Returns " (did you mean x?)" where one of the valid names is close, else nothing. */
  public static String suggestion(String typed, Collection<String> valid) {
    return valid.stream()
        .min(Comparator.comparingInt(name -> distance(typed, name)))
        .filter(name -> distance(typed, name) <= Math.max(2, typed.length() / 2))
        .map(name -> " (did you mean " + name + "?)")
        .orElse("");
  }
}
