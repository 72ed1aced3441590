package io.hiveferry.files;

import io.hiveferry.setting.Fields;

/** What an element other than a condition does. */
interface Operation {
  /** Does the work, or what an earlier attempt left of it, and returns counts for the output. */
  Fields run();
}
