#define CTYPE_PLACE "in the -I folder"
