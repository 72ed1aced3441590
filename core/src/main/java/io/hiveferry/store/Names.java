package io.hiveferry.store;

/** Names within a store: steps joined by slashes, where the empty name is the store's folder. */
public final class Names {
  private Names() {}

  public static String join(String folder, String name) {
    return folder.isEmpty() || name.isEmpty() ? folder + name : folder + "/" + name;
  }

  public static String parent(String name) {
    return name.substring(0, Math.max(name.lastIndexOf('/'), 0));
  }

  public static String last(String name) {
    return name.substring(name.lastIndexOf('/') + 1);
  }

  /** Whether a name cannot lead out of the store's folder. */
  public static boolean staysInside(String name) {
    String steps = "/" + name + "/";
    return !steps.contains("//") && !steps.contains("/./") && !steps.contains("/../");
  }
}
