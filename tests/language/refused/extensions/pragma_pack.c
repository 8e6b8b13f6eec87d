/* verify: role=normalize flags="-std=c89 -pedantic-errors" */
#pragma pack(1) /* verify: refuse */
int a;
