/* Why two layouts of the same members differ. site/reasons.js puts that into words. */
#ifndef WEB_DIFFERENCE_H
#define WEB_DIFFERENCE_H

#include <vtxlayout.h>

/* Prints the key "difference", unless there is none to explain: the first member that differs, as
 * its row in the page's table, and the cause. `plain` is what own's rules alone make of its
 * members, or NULL if it has no rules. */
void put_difference(const vtx_layout *own, const vtx_layout *plain, const vtx_layout *other);

#endif
