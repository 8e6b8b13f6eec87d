/* verify: role=typecheck */
_Bool a[] = "a"; /* verify: refuse */
