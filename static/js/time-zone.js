// Offers the browser's own time zone to a new school.

const field = document.querySelector("select[name=time_zone]");
const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
const isOffered = [...field.options].some((option) => option.value === timeZone);
if (field.value === "UTC" && isOffered) field.value = timeZone;
